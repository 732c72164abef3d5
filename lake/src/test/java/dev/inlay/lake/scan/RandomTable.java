package dev.inlay.lake.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.Values;
import dev.inlay.lake.testkit.Draws;
import dev.inlay.lake.testkit.Member;
import dev.inlay.lake.testkit.Nested;
import dev.inlay.lake.testkit.Recipe;
import dev.inlay.lake.testkit.Sample;
import dev.inlay.lake.testkit.Scans;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random files under Hive folders, with random questions about them and the naive answers. */
final class RandomTable {
  private final Random random;
  private final List<Recipe> recipes = new ArrayList<>();

  final Source source;

  /** What each file was first written with. */
  final List<Sample> samples = new ArrayList<>();

  /** Every column, and every field that can be reached through structs. */
  final List<ScanColumn> columns = new ArrayList<>();

  /** The columns that conditions are on. One that is here twice is chosen twice as often. */
  final List<Integer> filtered = new ArrayList<>();

  /** One value for each of {@link #columns}. */
  final List<List<Object>> rows = new ArrayList<>();

  RandomTable(Path folder, int depth, Random random) {
    this.random = random;
    List<Member> members =
        IntStream.range(0, 4).mapToObj(i -> Nested.member("c" + i, i % 2 * depth, random)).toList();
    List<List<Object>> whole = new ArrayList<>();
    int files = random.nextInt(1, 4);
    for (int key = 0; key < files; key++) {
      int count = random.nextInt(1, random.nextInt(20) == 0 ? 10_000 : 600);
      // A later file may lack the last column.
      int width = key > 0 && random.nextInt(4) == 0 ? 3 : 4;
      Sample sample = Sample.draw(members.subList(0, width), count, random);
      samples.add(sample);
      recipes.add(Recipe.draw(count, random));
      recipes.get(key).write(sample, folder.resolve(file(key)));
      for (List<Object> row : sample.rows()) {
        List<Object> padded = new ArrayList<>(row);
        padded.addAll(Collections.nCopies(4 - width, null));
        padded.add((long) key);
        whole.add(padded);
      }
    }
    source = Scans.open(folder, "t");
    assertThat(source.columns().subList(0, 4)).isEqualTo(new Sample(members, List.of()).fields());
    Scans.columns(source).forEach(this::addWithFields);
    filtered.addAll(allColumns(type -> true));
    whole.forEach(row -> rows.add(columns.stream().map(column -> reach(row, column)).toList()));
  }

  static String file(int key) {
    return "t/key=" + key + "/part.parquet";
  }

  /** Takes its rows from a scan without a condition, after its files have changed. */
  void reread(Source changed) {
    rows.clear();
    rows.addAll(Scans.rows(changed, ScanRequest.of(columns), QueryContext.unlimited(1)));
  }

  /** Some columns in any order, perhaps none. */
  List<Integer> someColumns(Predicate<DataType> allowed) {
    List<Integer> chosen = allColumns(allowed);
    Collections.shuffle(chosen, random);
    return chosen.subList(0, random.nextInt(Math.min(chosen.size(), 4) + 1));
  }

  List<Integer> allColumns(Predicate<DataType> allowed) {
    return IntStream.range(0, columns.size())
        .filter(column -> allowed.test(columns.get(column).type()))
        .boxed()
        .collect(Collectors.toCollection(ArrayList::new));
  }

  Condition condition(int depth) {
    if (depth == 0 || random.nextBoolean()) {
      int column = Draws.oneOf(filtered, random);
      return Condition.within(column, valueSet(column));
    }
    List<Condition> parts = List.of(condition(depth - 1), condition(depth - 1));
    return random.nextBoolean() ? Condition.allOf(parts) : Condition.anyOf(parts);
  }

  /** The given columns of the rows that meet a condition. */
  List<List<Object>> select(List<Integer> outputs, Condition condition) {
    return rows.stream()
        .filter(row -> holds(condition, row))
        .map(row -> outputs.stream().map(row::get).toList())
        .toList();
  }

  @Override
  public String toString() {
    return source.columns() + " " + recipes;
  }

  private void addWithFields(ScanColumn column) {
    columns.add(column);
    if (column.type() instanceof StructType struct) {
      for (int i = 0; i < struct.fields().size(); i++) {
        Field field = struct.fields().get(i);
        List<Integer> path = Stream.concat(column.path().stream(), Stream.of(i)).toList();
        addWithFields(new ScanColumn(path, column.name() + "." + field.name(), field.type()));
      }
    }
  }

  private static Object reach(List<Object> row, ScanColumn column) {
    Object value = row;
    for (int position : column.path()) {
      value = value == null ? null : ((List<?>) value).get(position);
    }
    return value;
  }

  private ValueSet valueSet(int column) {
    if (columns.get(column).type().isNested() || random.nextInt(10) == 0) {
      return random.nextBoolean() ? ValueSet.ONLY_NULL : ValueSet.NOT_NULL;
    }
    boolean points = random.nextBoolean();
    List<Range> ranges = new ArrayList<>();
    for (int left = random.nextInt(3) == 0 ? random.nextInt(1, 12) : 1; left > 0; left--) {
      Object low = probe(column);
      Object high = points ? low : probe(column);
      if (low != null || !points) {
        ranges.add(
            new Range(
                low,
                low != null && (points || random.nextBoolean()),
                high,
                high != null && (points || random.nextBoolean())));
      }
    }
    ValueSet set = ValueSet.of(ranges, false);
    return (random.nextInt(4) == 0 ? set.complement() : set).withNull(random.nextInt(6) == 0);
  }

  /** A value that the column holds, one right beside it, or null. */
  private Object probe(int column) {
    Object value = random.nextInt(6) == 0 ? null : Draws.oneOf(rows, random).get(column);
    if (value == null || random.nextInt(3) > 0) {
      return value;
    }
    if (value instanceof Double number) {
      return number == 0 ? -number : Math.nextAfter(number, random.nextGaussian());
    }
    if (value instanceof Bytes bytes) {
      return new Bytes(Arrays.copyOf(bytes.array(), random.nextInt(bytes.length() + 2)));
    }
    BigInteger step = BigInteger.valueOf(random.nextBoolean() ? 1 : -1);
    return Values.exact(Values.toBigInteger(value).add(step));
  }

  private static boolean holds(Condition condition, List<Object> row) {
    if (condition instanceof Condition.Within within) {
      Object value = row.get(within.column());
      return value == null
          ? within.values().hasNull()
          : within.values().ranges().stream().anyMatch(range -> encloses(range, value));
    }
    return condition instanceof Condition.AnyOf any
        ? any.parts().stream().anyMatch(part -> holds(part, row))
        : condition.conjuncts().stream().allMatch(part -> holds(part, row));
  }

  private static boolean encloses(Range range, Object value) {
    int fromLow = range.low() == null ? 1 : Values.compare(value, range.low());
    int toHigh = range.high() == null ? 1 : Values.compare(range.high(), value);
    return (fromLow > 0 || (fromLow == 0 && range.lowInclusive()))
        && (toHigh > 0 || (toHigh == 0 && range.highInclusive()));
  }
}
