package dev.inlay.lake.scan;

import static dev.inlay.lake.testkit.Scans.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Values;
import dev.inlay.lake.schema.Widening;
import dev.inlay.lake.testkit.Draws;
import dev.inlay.lake.testkit.IndexedTable;
import dev.inlay.lake.testkit.Leaf;
import dev.inlay.lake.testkit.Member;
import dev.inlay.lake.testkit.Nested;
import dev.inlay.lake.testkit.Recipe;
import dev.inlay.lake.testkit.Sample;
import dev.inlay.lake.testkit.Scans;
import dev.inlay.lake.testkit.Spread;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files whose types differ are read, filtered and summarised as the merged type. */
class DriftTest {
  @TempDir Path folder;
  private final Random random = new Random(3);

  @Test
  void convertsAlongEveryWidening() {
    int pairs = 0;
    for (Leaf left : Leaf.ALL) {
      for (Leaf right : Leaf.ALL) {
        if (Leaf.ALL.indexOf(left) < Leaf.ALL.indexOf(right) && widens(left.type(), right.type())) {
          check("t" + pairs++, left, right);
        }
      }
    }
    assertThat(pairs).isGreaterThan(100);
  }

  @Test
  void matchesStructFieldsByName() {
    Member shared = new Member("b", Leaf.INT, 0.2);
    Sample before = structs(new Member("a", Leaf.TEXT, 0.2), shared);
    Sample after = structs(new Member("c", Leaf.INT, 0), new Member("B", Leaf.LONG, 0));
    Source source = write("t", before, after);

    List<List<Object>> expected = new ArrayList<>();
    before.rows().forEach(row -> expected.add(rearrange(row, 0, 1, -1)));
    after.rows().forEach(row -> expected.add(rearrange(row, -1, 1, 0)));
    assertSameRows(Scans.rows(source), expected, source.columns());
  }

  @Test
  void warnsOfAStructFieldThatTheSchemaLacks() {
    Member known = new Member("a", Leaf.INT, 0);
    Source source = write("t", structs(known));
    Sample later = structs(known, new Member("late", Leaf.INT, 0));
    Recipe.draw(60, random).write(later, folder.resolve("t/1.parquet"));
    QueryContext context = QueryContext.unlimited(1);

    Scans.firstColumnIn(ValueSet.ALL, source, context);

    assertThat(context.warnings().messages())
        .singleElement()
        .asString()
        .contains("1.parquet", "s.late");
  }

  private void check(String name, Leaf left, Leaf right) {
    Sample[] samples =
        Stream.of(left, right)
            .map(leaf -> Sample.draw(List.of(new Member("c", leaf, 0.1)), 60, random))
            .toArray(Sample[]::new);
    Source source = write(name, samples);
    DataType merged = source.columns().get(0).type();
    List<List<Object>> expected = new ArrayList<>();
    for (Sample sample : samples) {
      DataType type = sample.fields().get(0).type();
      sample.rows().forEach(row -> expected.add(Arrays.asList(convert(row.get(0), type, merged))));
    }
    assertSameRows(Scans.rows(source), expected, left + " with " + right);
    checkFilters(source, expected, left + " with " + right);
    IndexedTable indexed = IndexedTable.local(folder, name, 1);
    indexed.index("c");
    checkFilters(indexed.source(), expected, left + " with " + right + ", indexed,");
  }

  private void checkFilters(Source source, List<List<Object>> expected, String description) {
    for (int i = 0; i < 6; i++) {
      Object value = Draws.oneOf(expected, random).get(0);
      ValueSet wanted =
          value == null || i % 2 == 0
              ? ValueSet.only(value)
              : ValueSet.of(
                  i == 1 ? Range.below(value, random.nextBoolean()) : Range.above(value, i == 3));
      assertSameRows(
          Scans.firstColumnIn(wanted, source, QueryContext.unlimited(1)),
          expected.stream().filter(row -> wanted.contains(row.get(0))).toList(),
          description + " in " + wanted);
    }
  }

  private Source write(String name, Sample... samples) {
    for (int i = 0; i < samples.length; i++) {
      Recipe.draw(60, random).write(samples[i], folder.resolve(name + "/" + i + ".parquet"));
    }
    return Scans.open(folder, name);
  }

  private Sample structs(Member... fields) {
    List<Member> column = List.of(new Member("s", new Nested.Struct(List.of(fields)), 0.2));
    return Sample.draw(column, 60, () -> Spread.SCATTERED, random);
  }

  private static List<Object> rearrange(List<Object> row, int... positions) {
    if (!(row.get(0) instanceof List<?> struct)) {
      return row;
    }
    return List.of(IntStream.of(positions).mapToObj(i -> i < 0 ? null : struct.get(i)).toList());
  }

  private static boolean widens(DataType left, DataType right) {
    return !left.equals(right)
        && Stream.of(
                SimpleType.DOUBLE,
                new DecimalType(200, 100),
                TimestampType.NANOS,
                TimestampType.NANOS_ZONED)
            .anyMatch(wide -> Widening.holds(wide, left) && Widening.holds(wide, right));
  }

  private static Object convert(Object value, DataType from, DataType to) {
    if (value == null || value instanceof Double) {
      return value;
    }
    BigInteger number = Values.toBigInteger(value);
    if (to == SimpleType.DOUBLE) {
      return number.doubleValue();
    }
    return Values.exact(number.multiply(BigInteger.TEN.pow(digits(to) - digits(from))));
  }

  private static int digits(DataType type) {
    if (type instanceof TimestampType timestamp) {
      return timestamp.precision();
    }
    return type instanceof DecimalType decimal ? decimal.scale() : 0;
  }
}
