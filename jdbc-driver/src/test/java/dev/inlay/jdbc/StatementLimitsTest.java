package dev.inlay.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.error.Limit;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** {@code -Dinlay.large=true} runs the inputs at ten times the size, and up to the slow limits. */
class StatementLimitsTest extends LakeFixture {
  private static final int SIZE = Boolean.getBoolean("inlay.large") ? 10_000 : 1_000;
  private static final int SMALL_STACK = 512 << 10;
  private static final int TOO_DEEP = (int) Limit.SQL_DEPTH.most() + 1;
  private static final String COUNT = "SELECT count(*) FROM numbers WHERE ";

  @Test
  void refusesLongText() {
    assertRefused(Limit.SQL_LENGTH, "SELECT 1" + " ".repeat((int) Limit.SQL_LENGTH.most()));
    assertRefused(Limit.SQL_CHAIN, "SELECT 1" + "+1".repeat(60_000));
    assertRefused(Limit.SQL_CHAIN, "FROM " + "LATERAL ".repeat(110_000) + "kinds");
  }

  @Test
  void refusesEachKindOfDeepNesting() {
    for (String sql :
        List.of(
            "SELECT " + nest(TOO_DEEP, "(", "1", ")"),
            "SELECT " + nest(TOO_DEEP, "abs(", "1", ")"),
            "SELECT " + nest(TOO_DEEP, "[", "1", "]"),
            "SELECT " + nest(TOO_DEEP, "CASE WHEN true THEN ", "1", " END"),
            "SELECT " + "NOT ".repeat(TOO_DEEP) + "true",
            "FROM " + nest(TOO_DEEP, "(", "kinds", ")"),
            nest(TOO_DEEP, "FROM (", "SELECT 1", ")"),
            "FROM " + join(TOO_DEEP + 1, ", ", i -> "kinds t" + i),
            "SELECT 1" + " EXCEPT SELECT 2".repeat(TOO_DEEP))) {
      assertRefused(Limit.SQL_DEPTH, sql);
    }
    assertRefused(Limit.NESTING_DEPTH, "SELECT " + nest(300, "[", "1", "]"));
  }

  @Test
  void countsTheDepthOfViews() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE VIEW deep AS " + nest(100, "FROM (", "SELECT 7", ")"));
    }
    assertThat(answer("FROM deep")).isEqualTo("7");
    assertRefused(Limit.SQL_DEPTH, nest(TOO_DEEP - 50, "FROM (", "FROM deep", ")"));
  }

  @Test
  void runsWhatIsDeepButWithinTheLimit() throws SQLException {
    assertThat(
            answer(
                COUNT + "(".repeat(1000) + "id = 0" + join(1000, "", i -> " OR id = " + i + ")")))
        .isEqualTo("1000");
    assertThat(
            answer(
                "SELECT sum("
                    + nest(1000, "CASE WHEN id > 1 THEN ", "id", " END")
                    + ") FROM kinds"))
        .isEqualTo("2");
    assertThat(answer(nest(SIZE / 10, "SELECT max(id) + 1 AS id FROM (", "FROM kinds", ")")))
        .isEqualTo(String.valueOf(2 + SIZE / 10));
  }

  @Test
  void refusesWhatDoublesAtEachStep() {
    for (String item :
        List.of(
            "id AS a0" + join(40, "", i -> ", a%d + a%1$d AS a%d".formatted(i, i + 1)),
            nest(40, "(", "flag", " BETWEEN false AND true)"),
            nest(40, "nullif(", "id", ", 1)"),
            nest(40, "CASE (SELECT ", "id", ") WHEN 1 THEN 2 WHEN 3 THEN 4 END"),
            nest(40, "(SELECT ", "flag", ") BETWEEN false AND true"),
            nest(40, "CASE ", "id", " WHEN 1 THEN 2 WHEN 3 THEN 4 END"),
            nest(40, "((", "flag", ", 1) IN ((true, 1), (false, 2)))"),
            nest(40, "((", "flag", ", 1) < (true, 2))"),
            nest(40, "(", "flag", " IN (true, 'false'))"))) {
      assertRefused(Limit.PLAN_SIZE, "SELECT " + item + " FROM kinds");
    }
    assertFails(
        "0A000",
        () ->
            answer("SELECT 1 FROM kinds GROUP BY CUBE (" + join(60, ", ", i -> "id + " + i) + ")"));
  }

  @Test
  void refusesNamedQueriesThatDouble() {
    assertRefused(
        Limit.PLAN_SIZE,
        "WITH t0 AS (SELECT 1)"
            + join(40, "", i -> ", t%d AS (FROM t%d UNION ALL FROM t%2$d)".formatted(i + 1, i))
            + " FROM t40");
  }

  @Test
  void aRunOfLikesNeedsNoLargeStack() throws SQLException {
    String likes = join(3000, " OR ", i -> "id::VARCHAR LIKE '" + (i + 2) + "%'");
    assertThat(answer("SELECT count(*) FROM kinds WHERE " + likes)).isEqualTo("1");
  }

  @Test
  void aDeeplyNestedColumnNeedsNoLargeStack() throws SQLException {
    int levels = 190;
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE VIEW nested AS SELECT " + nest(levels, "{'f': ", "7", "}") + " AS s");
    }
    assertThat(answer("FROM nested")).isEqualTo(nest(levels, "{\"f\":", "7", "}"));
  }

  @Test
  void manySubqueriesDoNotDoubleThePlan() throws SQLException {
    IntFunction<String> lookup = i -> "(SELECT n.id FROM numbers n WHERE n.id = k.id + " + i + ")";
    assertThat(answer("SELECT " + join(30, " + ", lookup) + " FROM kinds k WHERE id = 1"))
        .isEqualTo("465");
  }

  @Test
  void flatChainsAreNotDepth() throws SQLException {
    String sum = String.valueOf((long) SIZE * (SIZE - 1) / 2);
    assertThat(answer(COUNT + join(SIZE, " OR ", i -> "id = " + i))).isEqualTo("" + SIZE);
    assertThat(answer(COUNT + join(SIZE, " AND ", i -> "id <> " + i)))
        .isEqualTo("" + (NUMBERS - SIZE));
    assertThat(answer(COUNT + join(1000, " OR ", i -> "(id = " + i + " AND share = 0)")))
        .isEqualTo("250");
    assertThat(answer("SELECT min(" + join(SIZE, " + ", i -> "id * " + i) + ") FROM kinds"))
        .isEqualTo(sum);
    assertThat(answer("SELECT max(" + join(SIZE, " || ", i -> "id") + ") FROM kinds"))
        .isEqualTo("2".repeat(SIZE));
    assertThat(
            answer(
                "SELECT sum(x) FROM ("
                    + join(SIZE, " UNION ALL ", i -> "SELECT " + i + " x")
                    + ")"))
        .isEqualTo(sum);
    assertThat(
            answer("SELECT sum(x) FROM (VALUES " + join(SIZE, ", ", i -> "(" + i + ")") + ") v(x)"))
        .isEqualTo(sum);
    assertThat(
            answer(
                "SELECT sum(CASE id "
                    + join(SIZE, " ", i -> "WHEN " + i + " THEN " + 2 * i)
                    + " END) FROM kinds"))
        .isEqualTo("6");
  }

  @Test
  void aLongChainKeepsPrecedenceAndOrder() throws SQLException {
    assertThat(answer("SELECT 1000" + " - 2 * -3 - 20 / 2 / 5".repeat(50))).isEqualTo("1200");
    assertThat(answer("SELECT 5" + " - 1 + 1".repeat(20) + " BETWEEN 2 + 2 + 1 AND 9 - 2 - 2"))
        .isEqualTo("true");
    assertThat(
            answer(
                "SELECT count(*) FROM (SELECT 0"
                    + " UNION ALL SELECT 1 INTERSECT SELECT 1".repeat(70)
                    + " EXCEPT ALL SELECT 1)"))
        .isEqualTo("70");
  }

  @Test
  void answersLongLists() throws SQLException {
    int values = 10 * SIZE;
    int matches = Math.min(values, NUMBERS / 4);
    String numbers = join(values, ", ", i -> "" + 4 * i);
    assertThat(answer(COUNT + "id IN (" + numbers + ")")).isEqualTo("" + matches);
    assertThat(answer(COUNT + "id NOT IN (" + numbers + ")")).isEqualTo("" + (NUMBERS - matches));
    assertThat(
            answer(COUNT + "id::VARCHAR IN (" + join(values, ", ", i -> "'" + 4 * i + "'") + ")"))
        .isEqualTo("" + matches);
    String days = join(values, ", ", i -> "DATE '" + LocalDate.of(2020, 1, 1).plusDays(i) + "'");
    assertThat(answer("SELECT id FROM kinds WHERE born IN (" + days + ")")).isEqualTo("1");
    try (PreparedStatement statement =
        connection.prepareStatement(COUNT + "id IN (" + join(values, ", ", i -> "?") + ")")) {
      for (int i = 0; i < values; i++) {
        statement.setLong(i + 1, 4L * i);
      }
      assertThat(first(statement.executeQuery()).getInt(1)).isEqualTo(matches);
    }
  }

  @Test
  void answersLongListsOfRows() throws SQLException {
    String rows = join(5 * SIZE, ", ", i -> "(" + i + ", 'word1')") + ", (7, NULL), (8, NULL)";
    long matches =
        1
            + IntStream.range(0, Math.min(5 * SIZE, NUMBERS))
                .filter(i -> i % 5 == 1 && i % 7 > 0)
                .count();
    assertThat(answer(COUNT + "(id, word) IN (" + rows + ")")).isEqualTo("" + matches);
    assertThat(answer(COUNT + "(id, word) NOT IN (" + rows + ")"))
        .isEqualTo("" + (NUMBERS - matches));
  }

  @Test
  void looksUpRowsOfAnyTypes() throws SQLException {
    for (String test :
        List.of(
            "flag",
            "tiny = -7",
            "single = 0.1::FLOAT",
            "\"double\" = 0.5",
            "price = 12.5",
            "wide = 12345678901234567890123456.78",
            "\"Name\" = 'żółw'",
            "code = '00112233-4455-6677-8899-aabbccddeeff'",
            "born = TIMESTAMP '2020-03-04 00:00:00'",
            "moment = '1969-12-31 23:59:59.123456789'",
            "instant = TIMESTAMPTZ '2020-03-05 00:30:00+01'",
            "pair.on = '2020-03-04'",
            "numbers = [1, NULL, 3]")) {
      String pairs = join(70, " OR ", i -> "id = " + i + " AND " + test);
      assertThat(answer("SELECT sum(id) FROM kinds WHERE " + pairs)).as(test).isEqualTo("1");
    }
  }

  /** Short ORs are evaluated term by term, and coalesce keeps them from merging into a long one. */
  @Test
  void manyPairsAnswerAsAFewDo() throws SQLException {
    List<IntFunction<String>> pairs =
        List.of(
            i -> "id = %d AND word = 'word%d'".formatted(i, i % 3),
            i -> "%d / 8 = share AND id = %1$d.0".formatted(i % 9),
            i -> "id = %d AND share = 0.%d5".formatted(i, i % 8),
            i -> "id = %d AND word %s".formatted(i, i % 2 == 0 ? "IS NULL" : "IN ('word1', NULL)"),
            i -> "id %s %d AND word = 'word2'".formatted(i % 50 == 0 ? "<" : "=", i),
            i -> "id = %d AND id = %d".formatted(i, i / 2 * 2));
    for (IntFunction<String> pair : pairs) {
      String tally =
          "SELECT [count(*) FILTER (WHERE x), count(x), (SELECT sum(id) FROM numbers WHERE %s)]"
              + " FROM (SELECT %1$s AS x FROM numbers WHERE id < 300)";
      String few =
          join(
              4,
              " OR ",
              run ->
                  "coalesce("
                      + join(35, " OR ", i -> pair.apply(35 * run + i))
                      + ", nullif(id > 0, id > 0))");
      assertThat(answer(tally.formatted(join(140, " OR ", pair))))
          .as(pair.apply(1))
          .isEqualTo(answer(tally.formatted(few)));
    }
  }

  @Test
  void answersStacksOfFilters() throws SQLException {
    int levels = 300;
    String shifted = nest(levels, "SELECT id - 1 AS id FROM (", "FROM numbers", ") WHERE id > 0");
    assertThat(answer("SELECT count(*) FROM (" + shifted + ")")).isEqualTo("" + (NUMBERS - levels));
    assertThat(answer("SELECT count(*) FROM kinds JOIN (" + shifted + ") USING (id)"))
        .isEqualTo("2");
    String guarded = "SELECT 6 // id AS id FROM (FROM numbers WHERE id <> 0)";
    assertThat(
            answer(
                "SELECT sum(id) FROM " + nest(40, "(FROM ", "(" + guarded + ")", " WHERE id > 1)")))
        .isEqualTo("11");
    String drawn = "(SELECT r, r AS s FROM (SELECT random() AS r FROM numbers))";
    assertThat(answer("SELECT count(*) FROM " + nest(60, "(FROM ", drawn, " WHERE r = s)")))
        .isEqualTo("" + NUMBERS);
  }

  @Test
  void aggregatesManyColumns() throws SQLException {
    String wide =
        "(SELECT id, " + join(SIZE, ", ", i -> "id + " + i + " AS c" + i) + " FROM kinds)";
    ResultSet rows =
        query(
            "SELECT k.id, "
                + join(
                    SIZE,
                    ", ",
                    i -> "1 + sum(c%d) FILTER (WHERE w.id >= k.id) AS s%1$d".formatted(i))
                + " FROM kinds k, "
                + wide
                + " w GROUP BY k.id HAVING s0 > 0 ORDER BY s1, sum(c2)");
    assertThat(texts(rows, "id", "s0", "s" + (SIZE - 1)))
        .containsExactly("2 3 " + (SIZE + 2), "1 4 " + (2 * SIZE + 2));
  }

  @Test
  void blamesARegularExpressionThatIsTooDeep() {
    for (String pattern : List.of(nest(20_000, "(", "w", ")"), "x?".repeat(40_000) + "w")) {
      assertFails(
              "54000",
              () -> answer("SELECT regexp_matches(\"Name\", '" + pattern + "') FROM kinds"))
          .hasMessageContaining("A regular expression has too many");
    }
  }

  /** The calendar stands in for any allocation that fails while a value is converted. */
  @Test
  void aGetterThatRunsOutOfMemoryNamesItsColumn() throws SQLException {
    Calendar exhausting =
        new GregorianCalendar() {
          @Override
          public TimeZone getTimeZone() {
            throw new OutOfMemoryError("Java heap space");
          }
        };
    ResultSet rows = first(query("SELECT born FROM kinds WHERE id = 1"));
    assertFails("53200", () -> rows.getDate(1, exhausting))
        .hasMessageContaining("Column born: the heap has no room");
    assertThat(rows.getString(1)).isEqualTo("2020-03-04");
  }

  @Test
  void refusesHugeNumbersWithoutReadingThem() throws SQLException {
    String digits = "7".repeat(1_500_000);
    assertFails("22003", () -> answer("SELECT " + digits));
    String text = "repeat('7', 5000000)";
    assertThat(answer("SELECT try_cast(" + text + " AS DECIMAL(38, 2))")).isNull();
    assertThat(answer("SELECT try_cast(" + text + " || ' days' AS INTERVAL)")).isNull();
    ResultSet rows = first(query("SELECT " + text));
    assertFails("22018", () -> rows.getBigDecimal(1));
  }

  @Test
  void aHugeNameGetsAShortMessage() {
    assertFails("42883", () -> answer("SELECT " + "a".repeat(200_000) + "(1)"))
        .hasMessageStartingWith("Unknown function 'aaa")
        .hasMessageEndingWith("(line 1, column 8)")
        .message()
        .hasSizeLessThan(5000);
  }

  @Test
  void refusesAListPastItsLimit() throws SQLException {
    assertRefused(
        Limit.IN_LIST, COUNT + "id IN (" + "1,".repeat((int) Limit.IN_LIST.most()) + "1)");
    try (PreparedStatement statement = connection.prepareStatement(COUNT + "id = ANY(?)")) {
      statement.setObject(1, new long[(int) Limit.IN_LIST.most() + 1]);
      assertFails("54000", statement::executeQuery).hasMessageContaining("in_list");
    }
  }

  @Test
  void joinsTwentyTables() throws SQLException {
    String from = "SELECT count(*) FROM numbers t0 ";
    String all = String.valueOf(NUMBERS);
    assertThat(
            answer(
                from
                    + join(
                        19, " ", i -> "JOIN numbers t%d ON t%1$d.id = t%d.id".formatted(i + 1, i))))
        .isEqualTo(all);
    assertThat(
            answer(
                from
                    + join(19, "", i -> ", numbers t" + (i + 1))
                    + " WHERE "
                    + join(19, " AND ", i -> "t0.id = t" + (i + 1) + ".id")))
        .isEqualTo(all);
  }

  @Test
  void selectsManyColumnsFromEitherSideOfAJoin() throws SQLException {
    String wide =
        "(SELECT id, " + join(SIZE, ", ", i -> "id + " + i + " AS c" + i) + " FROM kinds) w";
    String from =
        " FROM numbers n SEMI JOIN kinds k ON n.id = k.id + 1 LEFT JOIN "
            + wide
            + " ON w.id = n.id";
    for (String items :
        List.of("*", "n.*, " + join(SIZE, ", ", i -> i % 2 == 0 ? "C" + i : "w.c" + i))) {
      ResultSet rows = query("SELECT " + items + from + " ORDER BY n.id");
      assertThat(texts(rows, "word", "c0", "c" + (SIZE - 1)))
          .containsExactly("word2 2 " + (SIZE + 1), "word3 null null");
    }
  }

  @Test
  void refusesHugeValuesBeforeItMakesThem() {
    for (String value :
        List.of(
            "repeat('x', 2000000000)",
            "repeat('xy', 9223372036854775807)",
            "lpad('x', 2000000000, 'ab')",
            "replace(repeat('x', 100000), 'x', repeat('y', 100000))",
            "array_to_string(range(100000), repeat('y', 100000))")) {
      assertRefused(Limit.VALUE_SIZE, "SELECT length(" + value + ")");
    }
    assertFails(
            "53200", () -> answer("SELECT string_agg(word, repeat('y', 20000000)) FROM numbers"))
        .hasMessageContaining("a quarter of the heap");
  }

  @Test
  @EnabledIfSystemProperty(named = "inlay.large", matches = "true")
  void endlessWorkEndsByItself() throws SQLException {
    String counting =
        "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r%s) SELECT max(n) FROM r";
    assertThat(answer(counting.formatted(" WHERE n < 1000000"))).isEqualTo("1000000");
    assertRefused(Limit.RECURSION, counting.formatted(""));
  }

  @Test
  @EnabledIfSystemProperty(named = "inlay.large", matches = "true")
  void eachMentionOfAViewCounts() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE VIEW padded AS SELECT '" + "x".repeat(1_000_000) + "' AS x");
    }
    assertRefused(Limit.PLAN_SIZE, join(200, " UNION ALL ", i -> "FROM padded"));
  }

  private void assertRefused(Limit limit, String sql) {
    assertFails("54000", () -> answer(sql))
        .as(sql.substring(0, Math.min(60, sql.length())))
        .hasMessageContaining("limit " + limit.title())
        .hasMessageNotContaining("overflowed");
  }

  /** The first value of the result, as an application's thread with a small stack reads it. */
  private String answer(String sql) throws SQLException {
    FutureTask<String> task =
        new FutureTask<>(
            () -> {
              try (Statement statement = connection.createStatement()) {
                return first(statement.executeQuery(sql)).getString(1);
              }
            });
    new Thread(null, task, "small-stack", SMALL_STACK).start();
    try {
      return task.get();
    } catch (ExecutionException | InterruptedException e) {
      if (e.getCause() instanceof SQLException failure) {
        throw failure;
      }
      throw new AssertionError(e);
    }
  }

  private static String nest(int levels, String before, String middle, String after) {
    return before.repeat(levels) + middle + after.repeat(levels);
  }

  private static String join(int count, String separator, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
  }
}
