package dev.inlay.engine.operator.window;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** For each row of a slice, the positions from {@code from} up to {@code to}, which is no less. */
@SuppressWarnings("ArrayRecordComponent")
record Spans(int[] from, int[] to) {
  int length(int i) {
    return to[i] - from[i];
  }

  /** The part of each span that lies within other bounds. */
  Spans within(IntUnaryOperator start, IntUnaryOperator end) {
    Spans part = new Spans(new int[from.length], new int[from.length]);
    for (int i = 0; i < from.length; i++) {
      part.from[i] = Math.min(to[i], Math.max(from[i], start.applyAsInt(i)));
      part.to[i] = Math.max(part.from[i], Math.min(to[i], end.applyAsInt(i)));
    }
    return part;
  }

  /** The spans at these indexes. */
  Spans take(int[] indexes) {
    Spans taken = new Spans(new int[indexes.length], new int[indexes.length]);
    Arrays.setAll(taken.from, i -> from[indexes[i]]);
    Arrays.setAll(taken.to, i -> to[indexes[i]]);
    return taken;
  }
}
