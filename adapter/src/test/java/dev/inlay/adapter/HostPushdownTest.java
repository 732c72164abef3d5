package dev.inlay.adapter;

import static dev.inlay.adapter.HostFixture.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random queries give the same rows in stock Calcite with and without pushdown. */
class HostPushdownTest {
  private static final int QUERIES = Integer.getInteger("queries", 60);
  private static final List<String> COMPARISONS = List.of("=", "<>", "<", "<=", ">", ">=");
  private static final List<String> NUMBERS =
      List.of("0", "-3", "7", "2.5", "-1.25", "0.251", "300", "5000000000", "2e0");
  private static final List<String> TEXTS =
      List.of("''", "'a'", "'a '", "'ab'", "'b'", "'é'", "cast('a' as char(3))");
  private static final List<String> DATES =
      List.of(
          "date '1969-12-31'",
          "date '1970-01-01'",
          "'1970-01-03'",
          "timestamp '1970-01-01 12:00:00'");
  private static final List<String> INSTANTS =
      List.of(
          "timestamp '1970-01-01 00:00:00'",
          "timestamp '1969-12-31 23:59:59.999'",
          "timestamp '1970-01-01 00:00:00.002'",
          "date '1970-01-01'");
  private static final List<Subject> SUBJECTS =
      List.of(
          new Subject("i", NUMBERS),
          new Subject("tiny", NUMBERS),
          new Subject("price", NUMBERS),
          new Subject("cast(price as int)", NUMBERS),
          new Subject("f", NUMBERS),
          new Subject("part", NUMBERS),
          new Subject("t.nest.n", NUMBERS),
          new Subject("s", TEXTS),
          new Subject("cast(s as varchar(1))", TEXTS),
          new Subject("d", DATES),
          new Subject("ts", INSTANTS),
          new Subject("cast(ts as date)", DATES),
          new Subject("cast(ts as timestamp(0))", INSTANTS),
          new Subject("tz", INSTANTS),
          new Subject("clock", List.of("time '00:00:00.001'", "time '00:00:00'")),
          new Subject("flag", List.of("true", "false")));

  private final Random random = new Random(Long.getLong("seed", 7));
  private final List<Object> parameters = new ArrayList<>();

  private record Subject(String expression, List<String> constants) {}

  @Test
  void rowsEqualThoseWithNoPushdown(@TempDir Path lake) throws SQLException {
    HostFixture.write(
        lake,
        """
        COPY (SELECT id, id // 12 AS part, n::INT AS i, n::TINYINT AS tiny, (n / 4)::DECIMAL(9,2) AS price,
                     (['0.0', '-0.0', 'NaN', '2']::DOUBLE[])[1 + id % 5] AS f, {'n': n} AS nest,
                     ['', 'a', 'a ', 'a  ', 'ab', 'b', 'é', '～', '😀'][1 + id % 10] AS s,
                     DATE '1970-01-01' + (n // 5)::INT AS d, make_timestamp(n * 400) AS ts,
                     make_timestamptz(n * 400) AS tz, TIME '00:00' + to_microseconds(id * 400) AS clock,
                     n > 0 AS flag
              FROM (SELECT id, if(id % 7 = 3, NULL, id - 30) AS n FROM range(60) t(id)))
          TO '$lake/t' (FORMAT parquet, PARTITION_BY part)
        """);
    int answered = 0;
    try (Connection pushed = HostFixture.connect(lake, true);
        Connection plain = HostFixture.connect(lake, false)) {
      for (int i = 0; i < QUERIES; i++) {
        parameters.clear();
        String sql = query();
        List<String> expected;
        try {
          expected = rows(plain, sql, parameters.toArray());
        } catch (SQLException | RuntimeException | ExceptionInInitializerError refusedByCalcite) {
          continue;
        }
        assertThat(rows(pushed, sql, parameters.toArray()))
            .as("%s %s", sql, parameters)
            .isEqualTo(expected);
        answered++;
      }
    }
    assertThat(answered).isGreaterThan(QUERIES * 3 / 4);
  }

  private String query() {
    String column = pick(List.of("i", "price", "d", "ts", "s", "part"));
    return switch (random.nextInt(10)) {
      case 0 ->
          "select part, count(*), count(%1$s), min(%1$s), max(%1$s) from t group by part order by part"
              .formatted(column);
      case 1 ->
          "select id from t order by %s %s nulls %s, id limit %d offset %d"
              .formatted(
                  column,
                  pick(List.of("asc", "desc")),
                  pick(List.of("first", "last")),
                  random.nextInt(12),
                  random.nextInt(3));
      default -> "select id from t where " + filter(random.nextInt(3));
    };
  }

  private String filter(int depth) {
    if (depth == 0) {
      return leaf();
    }
    return switch (random.nextInt(6)) {
      case 0 -> "not (" + filter(depth - 1) + ")";
      case 1 ->
          "("
              + filter(depth - 1)
              + ") is "
              + pick(List.of("true", "false", "not true", "not false"));
      default ->
          "(" + filter(depth - 1) + pick(List.of(") and (", ") or (")) + filter(depth - 1) + ")";
    };
  }

  private String leaf() {
    Subject subject = pick(SUBJECTS);
    String left = subject.expression();
    String one = pick(subject.constants());
    String other = pick(subject.constants());
    return switch (random.nextInt(10)) {
      case 0 -> left + pick(List.of(" is null", " is not null"));
      case 1 -> left + pick(List.of(" in (", " not in (")) + one + ", " + other + ")";
      case 2 -> left + " between " + one + " and " + other;
      case 3 -> "s like " + pick(List.of("'a%'", "'a _'", "'é%'", "'%b'", "'a'"));
      case 4 -> parameter("s", pick(List.of("～", "😀", "a ", "ab")));
      case 5 ->
          parameter(
              pick(List.of("i", "price")),
              pick(List.of(2, 1.5, 4294967297L, new BigDecimal("0.255"))));
      case 6 -> one + pick(COMPARISONS) + left;
      default -> left + pick(COMPARISONS) + one;
    };
  }

  private String parameter(String column, Object value) {
    parameters.add(value);
    return column + pick(COMPARISONS) + " ?";
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
