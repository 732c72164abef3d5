package dev.inlay.lake.index;

import dev.inlay.lake.prune.Prospect;
import java.util.List;

/**
 * Whether one scan's lookups in small files still pay. Asking a sidecar costs about half as much as
 * reading such a file, and saves the file only if it finds no row. Any thread may call it.
 */
public final class Payoff {

  /** By how many the wasted lookups may outnumber the others. */
  private static final int PATIENCE = 128;

  /** After that, one file in so many is still asked, in case later files differ. */
  private static final int SAMPLE = 32;

  private int credit = PATIENCE;
  private int passedOver;
  private boolean columnIsIndexed;

  /** Whether to ask the sidecar of a file of which a scan would read this much. */
  synchronized boolean isWorthAsking(Remainder left) {
    return credit > 0 || !left.isSmall() || ++passedOver % SAMPLE == 0;
  }

  /** Notes what a lookup has left of a file. */
  synchronized void note(Remainder before, List<? extends Prospect> after) {
    if (before.isSmall()) {
      credit = after.isEmpty() ? Math.min(PATIENCE, credit + 1) : Math.max(0, credit - 1);
    }
  }

  synchronized void noteIndexedColumn() {
    columnIsIndexed = true;
  }

  /** Whether some sidecar has had a column of the condition. */
  synchronized boolean columnIsIndexed() {
    return columnIsIndexed;
  }
}
