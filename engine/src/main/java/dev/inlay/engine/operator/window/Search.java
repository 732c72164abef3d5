package dev.inlay.engine.operator.window;

import java.util.function.IntPredicate;

/** Binary search over positions. */
final class Search {
  private Search() {}

  /** The first position that passes a test which all later ones pass too, or {@code to} if none. */
  static int first(int from, int to, IntPredicate test) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
