package dev.inlay.engine.operator.sort;

import java.util.Arrays;

/** Sorts rows by a long each, keeping ties in order. */
final class RadixSort {
  /** Below this many rows, clearing the counts costs more than moving rows one by one. */
  private static final int MIN_RADIX_ROWS = 64;

  private static final int DIGIT_BITS = 8;
  private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

  private final long[] keys;
  private final int[] rows;
  private final long[] movedKeys;
  private final int[] movedRows;
  private final int[] offsets = new int[DIGIT_MASK + 1];

  /** The two arrays are reordered together. */
  RadixSort(long[] keys, int[] rows) {
    this.keys = keys;
    this.rows = rows;
    this.movedKeys = new long[keys.length];
    this.movedRows = new int[rows.length];
  }

  void sort(int from, int to) {
    if (to - from < MIN_RADIX_ROWS) {
      insert(from, to);
      return;
    }
    long differing = 0;
    boolean ascending = true;
    boolean descending = true;
    for (int i = from + 1; i < to; i++) {
      differing |= keys[i] ^ keys[from];
      ascending &= keys[i - 1] <= keys[i];
      descending &= keys[i - 1] > keys[i];
    }
    if (descending) {
      reverse(from, to);
    } else if (!ascending) {
      for (int shift = 0; shift < Long.SIZE; shift += DIGIT_BITS) {
        if (((differing >>> shift) & DIGIT_MASK) != 0) {
          distribute(from, to, shift);
        }
      }
    }
  }

  private void distribute(int from, int to, int shift) {
    Arrays.fill(offsets, 0);
    for (int i = from; i < to; i++) {
      offsets[digit(keys[i], shift)]++;
    }
    int next = from;
    for (int digit = 0; digit < offsets.length; digit++) {
      int count = offsets[digit];
      offsets[digit] = next;
      next += count;
    }
    for (int i = from; i < to; i++) {
      int at = offsets[digit(keys[i], shift)]++;
      movedKeys[at] = keys[i];
      movedRows[at] = rows[i];
    }
    System.arraycopy(movedKeys, from, keys, from, to - from);
    System.arraycopy(movedRows, from, rows, from, to - from);
  }

  private static int digit(long key, int shift) {
    return (int) ((key ^ Long.MIN_VALUE) >>> shift) & DIGIT_MASK;
  }

  private void insert(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      for (int at = i; at > from && keys[at - 1] > keys[at]; at--) {
        swap(at - 1, at);
      }
    }
  }

  private void reverse(int from, int to) {
    for (int i = 0; i < (to - from) / 2; i++) {
      swap(from + i, to - 1 - i);
    }
  }

  private void swap(int left, int right) {
    long key = keys[left];
    keys[left] = keys[right];
    keys[right] = key;
    int row = rows[left];
    rows[left] = rows[right];
    rows[right] = row;
  }
}
