package dev.inlay.lake.testkit;

import dev.inlay.engine.type.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** How a column's values lie along its rows, which decides its encodings and its statistics. */
public enum Spread {
  SCATTERED,
  SORTED,
  FEW,
  /** Long runs of one value or of NULL. */
  RUNS,
  /** Few at first and then many, so that a dictionary overflows in the middle of a chunk. */
  GROWING;

  List<Object> draw(Member column, int rows, Random random) {
    List<Object> few = Stream.generate(() -> column.draw(random)).limit(6).toList();
    List<Object> values = new ArrayList<>();
    while (values.size() < rows) {
      boolean isFew = this == FEW || (this == GROWING && values.size() < rows / 3);
      Object value = isFew ? Draws.oneOf(few, random) : column.draw(random);
      int repeats = this == RUNS ? 1 + random.nextInt(1 + rows / 6) : 1;
      values.addAll(Collections.nCopies(Math.min(repeats, rows - values.size()), value));
    }
    if (this == SORTED) {
      values.sort(Values::compare);
    }
    return values;
  }
}
