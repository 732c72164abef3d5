package dev.inlay.lake.scan;

import java.util.List;

/** Passes the rows that at least {@code needed} of its parts pass: one for OR, and all for AND. */
record VotingSelector(List<Selector> parts, int needed) implements Selector {
  @Override
  public int select(LazyBatch batch, int[] into) {
    int[] votes = new int[batch.size()];
    for (Selector part : parts) {
      int count = part.select(batch, into);
      for (int i = 0; i < count; i++) {
        votes[into[i]]++;
      }
    }
    int count = 0;
    for (int row = 0; row < votes.length; row++) {
      into[count] = row;
      count += votes[row] >= needed ? 1 : 0;
    }
    return count;
  }
}
