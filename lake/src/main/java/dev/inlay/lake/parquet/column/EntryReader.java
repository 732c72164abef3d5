package dev.inlay.lake.parquet.column;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.parquet.schema.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reads the levels and values of a leaf by whole rows, which may run on from one page to the next.
 */
final class EntryReader {
  /** Levels are decoded this many at a time. */
  private static final int STEP = 1024;

  /** Two levels, and a slot in a vector. */
  private static final int BYTES_PER_ENTRY = 16;

  private final ChunkReader chunk;
  private final Node.Leaf leaf;

  private final int[] repetitions = new int[STEP];
  private final int[] definitions = new int[STEP];
  private int at;
  private int buffered;
  private int leftInPage;

  private long nextRow;
  private boolean jumped;
  private long weighed;

  private int[] keptRepetitions = new int[STEP];
  private int[] keptDefinitions = new int[STEP];
  private int kept;
  private final List<Vector> keptValues = new ArrayList<>();

  /** Values whose levels have been passed, to be read or skipped in one call. */
  private int pendingValues;

  EntryReader(ChunkReader chunk) {
    this.chunk = chunk;
    this.leaf = chunk.chunk().leaf();
  }

  ChunkReader chunk() {
    return chunk;
  }

  /** The entries of the selected rows. The levels are valid until the next call. */
  Entries read(Selection selection) {
    kept = 0;
    keptValues.clear();
    for (int from = 0; from < selection.count(); ) {
      int to = selection.endOfRun(from);
      seek(selection.row(from));
      advance(to - from, true);
      from = to;
    }
    return new Entries(
        keptRepetitions, keptDefinitions, kept, Vectors.concat(keptValues, leaf.type()));
  }

  private void seek(long row) {
    long pageStart = row > nextRow ? chunk.jumpTo(row) : -1;
    if (pageStart >= 0) {
      jumped = true;
      nextRow = pageStart;
      at = 0;
      buffered = 0;
      leftInPage = 0;
    }
    advance(row - nextRow, false);
  }

  private void advance(long rows, boolean keep) {
    long started = 0;
    boolean complete = rows == 0;
    while (!complete && (at < buffered || refill(keep, nextRow + started))) {
      Malformed.require(
          started > 0 || repetitions[at] == 0, "a row starts in the middle of a list");
      int from = at;
      // A row ends only where the next one starts.
      while (at < buffered && (repetitions[at] != 0 || started < rows)) {
        started += repetitions[at] == 0 ? 1 : 0;
        pendingValues += definitions[at] == leaf.levels().defined() ? 1 : 0;
        at++;
      }
      complete = at < buffered || (started == rows && leaf.levels().repetition() == 0);
      if (keep) {
        keepLevels(from, at - from);
      }
    }
    settleValues(keep);
    Malformed.require(started == rows, "the column has fewer rows than its row group");
    nextRow += rows;
    Malformed.require(
        nextRow < chunk.chunk().rows() || (at == buffered && leftInPage == 0),
        "the column has more rows than its row group");
  }

  /** {@code row} is the next to start. */
  private boolean refill(boolean keep, long row) {
    boolean newPage = leftInPage == 0;
    while (leftInPage == 0) {
      if (!chunk.hasNextPage()) {
        return false;
      }
      settleValues(keep);
      leftInPage = chunk.nextPage();
    }
    if (jumped) {
      jumped = false;
      checkJump(row);
    }
    if (!keep) {
      // A page of a few bytes can have billions of entries to pass.
      chunk.cancellation().check();
    }
    at = 0;
    buffered = Math.min(STEP, leftInPage);
    leftInPage -= buffered;
    chunk.page().repetitions().read(repetitions, 0, buffered);
    chunk.page().definitions().read(definitions, 0, buffered);
    checkLevels(repetitions, leaf.levels().repetition());
    checkLevels(definitions, leaf.levels().defined());
    if (newPage && repetitions[0] == 0 && leaf.levels().repetition() > 0) {
      chunk.pageStartsWithRow(row);
    }
    return true;
  }

  /** Only its levels show whether a page has the rows that the offset index gives it. */
  private void checkJump(long row) {
    if (chunk.followsIndex()) {
      int rows = chunk.page().repetitions().copy().skipCounting(0, leftInPage);
      Malformed.require(
          chunk.agreesWithIndex(row + rows), "a page is not where the offset index puts it");
    }
  }

  private void checkLevels(int[] levels, int most) {
    int signs = 0;
    for (int i = 0; i < buffered; i++) {
      signs |= most - levels[i];
    }
    Malformed.require(signs >= 0, "a level is out of range");
  }

  private void keepLevels(int from, int count) {
    if (count > keptRepetitions.length - kept) {
      long entries = 2L * keptRepetitions.length;
      Limit.VALUE_SIZE.check(entries, "a list");
      chunk.memory().grow(weighed, BYTES_PER_ENTRY * entries, "a batch of lists");
      weighed = BYTES_PER_ENTRY * entries;
      keptRepetitions = Arrays.copyOf(keptRepetitions, (int) entries);
      keptDefinitions = Arrays.copyOf(keptDefinitions, keptRepetitions.length);
    }
    System.arraycopy(repetitions, from, keptRepetitions, kept, count);
    System.arraycopy(definitions, from, keptDefinitions, kept, count);
    kept += count;
  }

  private void settleValues(boolean keep) {
    if (keep && pendingValues > 0) {
      keptValues.add(chunk.keep(chunk.read(pendingValues)));
    } else {
      chunk.skip(pendingValues);
    }
    pendingValues = 0;
  }
}
