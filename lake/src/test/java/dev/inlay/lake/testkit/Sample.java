package dev.inlay.lake.testkit;

import dev.inlay.engine.type.Field;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Columns, and the boxed rows that a file of them is to hold. */
public record Sample(List<Member> columns, List<List<Object>> rows) {
  public static Sample draw(
      List<Member> columns, int rows, Supplier<Spread> spreads, Random random) {
    List<List<Object>> values =
        columns.stream().map(column -> spreads.get().draw(column, rows, random)).toList();
    return new Sample(
        columns,
        IntStream.range(0, rows)
            .mapToObj(row -> values.stream().map(column -> column.get(row)).toList())
            .toList());
  }

  /** Each column gets a spread at random. */
  public static Sample draw(List<Member> columns, int rows, Random random) {
    return draw(columns, rows, () -> Draws.oneOf(List.of(Spread.values()), random), random);
  }

  public List<Field> fields() {
    return columns.stream().map(Member::field).toList();
  }
}
