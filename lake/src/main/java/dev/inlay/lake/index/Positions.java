package dev.inlay.lake.index;

import java.util.Arrays;
import java.util.List;

/** Sets of positions in a file, as rising arrays. */
final class Positions {
  /** With a position in every so many, marking a bitmap is faster than sorting. */
  private static final int DENSE = 512;

  private Positions() {}

  /** The parts may be in any order, and may overlap. */
  static long[] union(List<long[]> parts) {
    long[] all = new long[Math.toIntExact(parts.stream().mapToLong(part -> part.length).sum())];
    int filled = 0;
    for (long[] part : parts) {
      System.arraycopy(part, 0, all, filled, part.length);
      filled += part.length;
    }
    long highest = 0;
    for (long position : all) {
      highest = Math.max(highest, position);
    }
    int distinct = highest / DENSE < all.length ? orderByBitmap(all, highest) : orderBySorting(all);
    return distinct == all.length ? all : Arrays.copyOf(all, distinct);
  }

  static long[] intersect(long[] left, long[] right) {
    long[] both = new long[Math.min(left.length, right.length)];
    int count = 0;
    for (int i = 0, j = 0; i < left.length && j < right.length; ) {
      long x = left[i];
      long y = right[j];
      if (x == y) {
        both[count++] = x;
      }
      i += x <= y ? 1 : 0;
      j += y <= x ? 1 : 0;
    }
    return Arrays.copyOf(both, count);
  }

  private static int orderByBitmap(long[] positions, long highest) {
    long[] words = new long[Math.toIntExact(highest / Long.SIZE + 1)];
    for (long position : positions) {
      words[(int) (position >>> 6)] |= 1L << position;
    }
    int count = 0;
    for (int i = 0; i < words.length; i++) {
      for (long word = words[i]; word != 0; word &= word - 1) {
        positions[count++] = (long) i * Long.SIZE + Long.numberOfTrailingZeros(word);
      }
    }
    return count;
  }

  private static int orderBySorting(long[] positions) {
    Arrays.sort(positions);
    int count = 0;
    for (long position : positions) {
      if (count == 0 || positions[count - 1] != position) {
        positions[count++] = position;
      }
    }
    return count;
  }
}
