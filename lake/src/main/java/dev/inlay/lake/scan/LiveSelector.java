package dev.inlay.lake.scan;

import dev.inlay.lake.format.Selection;
import java.util.BitSet;

/** Passes the rows of a row group that are not deleted. */
record LiveSelector(BitSet deleted) implements Selector {
  @Override
  public int select(LazyBatch batch, int[] into) {
    Selection rows = batch.selection();
    int count = 0;
    for (int i = 0; i < rows.count(); i++) {
      into[count] = i;
      count += deleted.get((int) rows.row(i)) ? 0 : 1;
    }
    return count;
  }
}
