package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.vector.BytesVector;
import dev.inlay.lake.format.Selection;
import java.util.Arrays;

/**
 * Where some values lie in a chunk, by rising row. Rows without one take no room, so thousands of
 * rare keys cost no more than their text.
 */
final class Places {
  private final byte[] data;
  private int[] rows = {};
  private int[] starts = {};
  private int[] ends = {};
  private int count;

  Places(byte[] data) {
    this.data = data;
  }

  int count() {
    return count;
  }

  int start(int index) {
    return starts[index];
  }

  int end(int index) {
    return ends[index];
  }

  boolean endsWith(int row) {
    return count > 0 && rows[count - 1] == row;
  }

  void removeLast() {
    count--;
  }

  void clear() {
    count = 0;
  }

  /** Returns {@code end}. */
  int add(int row, int start, int end) {
    if (count == rows.length) {
      grow();
    }
    rows[count] = row;
    starts[count] = start;
    ends[count++] = end;
    return end;
  }

  private void grow() {
    int capacity = Math.max(8, 2 * count);
    rows = Arrays.copyOf(rows, capacity);
    starts = Arrays.copyOf(starts, capacity);
    ends = Arrays.copyOf(ends, capacity);
  }

  /** The first rows. */
  BytesVector first(int size) {
    return select(new Selection(0, null, size));
  }

  /** Each row's JSON. It is NULL if it has none, or {@code null}, and its range is then empty. */
  BytesVector select(Selection selection) {
    int size = selection.count();
    int[] from = new int[size];
    int[] to = new int[size];
    boolean[] nulls = null;
    int found = Arrays.binarySearch(rows, 0, count, (int) selection.base());
    int at = found < 0 ? -found - 1 : found;
    for (int i = 0; i < size; i++) {
      long row = selection.row(i);
      while (at < count && rows[at] < row) {
        at++;
      }
      if (at < count && rows[at] == row && data[starts[at]] != 'n') {
        from[i] = starts[at];
        to[i] = ends[at];
      } else {
        nulls = nulls == null ? new boolean[size] : nulls;
        nulls[i] = true;
      }
    }
    return new BytesVector(data, from, to, nulls, size);
  }
}
