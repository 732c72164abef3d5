package dev.inlay.lake.index;

import dev.inlay.lake.prune.Candidate;
import java.util.List;

/**
 * Whether one scan's lookups in small files still pay. Asking a sidecar costs about half as much as
 * reading such a file, and saves the file only if it finds no row. Any thread may call it.
 */
public final class Payoff {
  /** Most writers put so many rows in one page, so a hit skips nothing. */
  private static final int SMALL_FILE_ROWS = 20_000;

  /** By how many the wasted lookups may outnumber the others. */
  private static final int PATIENCE = 128;

  /** After that, one file in so many is still asked, in case later files differ. */
  private static final int SAMPLE = 32;

  private int credit = PATIENCE;
  private int passedOver;
  private boolean columnIsIndexed;

  /** Whether to ask the sidecar of a file of which a scan would read these row groups. */
  synchronized boolean isWorthAsking(List<Candidate> left) {
    return credit > 0 || !isSmall(left) || ++passedOver % SAMPLE == 0;
  }

  /** Notes what a lookup has left of a file. */
  synchronized void note(List<Candidate> before, List<Candidate> after) {
    if (isSmall(before)) {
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

  private static boolean isSmall(List<Candidate> left) {
    long rows = 0;
    for (Candidate candidate : left) {
      rows += candidate.rows();
    }
    return rows <= SMALL_FILE_ROWS;
  }
}
