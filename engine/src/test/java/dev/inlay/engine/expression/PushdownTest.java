package dev.inlay.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.vector.Batch;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PushdownTest {
  private static final Batch BATCH = Sample.batch();
  private static final List<String> NUMBERS =
      List.of(
          "0",
          "1",
          "-1",
          "3",
          "2.5",
          "-2.5",
          "0.1",
          "0.1e0",
          "3e0",
          "250",
          "16777217",
          "6000000000",
          "9007199254740992e0",
          "9007199254740993",
          "1e300",
          "-99999999999999999999999",
          "DOUBLE:'nan'",
          "DOUBLE:'-inf'",
          "'2'",
          "NULL");
  private static final List<String> MOMENTS =
      List.of(
          "DATE:'2020-01-31'",
          "DATE:'2024-11-03'",
          "'1970-01-01'",
          "'2024-03-10 03:00'",
          "'2024-11-03 01:20'",
          "MICROS:'2020-02-29 12:00'",
          "MICROS:'2024-11-03 01:00'",
          "NANOS:'2020-01-31 01:00:00.000000001'",
          "MICROS_ZONED:'2024-03-10 07:20:00+00'",
          "MICROS_ZONED:'2024-11-03 05:45:00+00'",
          "NULL");
  private static final List<String> TEXTS =
      List.of("''", "'a'", "'ab'", "'abc'", "'b'", "'東'", "NULL");
  private static final List<String> PATTERNS =
      List.of("'a%'", "'ab%%'", "'a_c'", "'a%c'", "'%c'", "'abc'", "'%'", "''", "'東%'");

  /** Things to compare, each with the constants that suit it. */
  private static final List<Map.Entry<List<String>, List<String>>> SUBJECTS =
      List.of(
          Map.entry(
              List.of(
                  "t",
                  "i",
                  "b",
                  "p",
                  "w",
                  "r",
                  "x",
                  "(+ i 1)",
                  "(- b 5)",
                  "(- 5 n)",
                  "(* p 3)",
                  "(* n -2)",
                  "(/ i 2)",
                  "(+ w 0.5)",
                  "(cast i BIGINT)",
                  "(cast b DOUBLE)",
                  "(cast w REAL)",
                  "(cast ok INTEGER)",
                  "(cast p INTEGER)",
                  "(round p)",
                  "(floor w)",
                  "(round i -1)",
                  "(coalesce i 3)",
                  "(abs n)",
                  "(- (year ts) 2020)",
                  "(- (year tz) 2021)",
                  "(month d)",
                  "(- d DATE:'1970-01-01')",
                  "(epoch ts)"),
              NUMBERS),
          Map.entry(
              List.of(
                  "d",
                  "ts",
                  "ns",
                  "tz",
                  "(cast ts DATE)",
                  "(cast tz DATE)",
                  "(cast ns MICROS)",
                  "(cast tz MICROS)",
                  "(date_trunc 'month' d)",
                  "(date_trunc 'week' ns)",
                  "(date_trunc 'day' tz)",
                  "(date_trunc 'hour' tz)",
                  "(+ d 1)",
                  "(+ d INTERVAL_MONTHS:'1 month')",
                  "(+ ts INTERVAL_MONTHS:'1 month')",
                  "(- ns INTERVAL_TIME:'1 hour')",
                  "(+ tz INTERVAL_DAYS:'1 day')",
                  "(timezone 'America/New_York' ts)",
                  "(timezone 'America/New_York' tz)",
                  "(last_day d)"),
              MOMENTS),
          Map.entry(List.of("s", "(upper s)", "(coalesce s 'a')"), TEXTS));

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "America/New_York", "Asia/Kolkata"})
  void conditionAndResidualsSelectTheRowsOfTheFilter(String zone) {
    Random random = new Random(zone.hashCode());
    for (int round = 0; round < 1500; round++) {
      String text = filter(random, round % 3);
      Expression filter = Formula.parse(text, ZoneId.of(zone)).expression();
      int[] safe = Sample.safeRows(filter, BATCH);
      Batch batch = BATCH.take(safe, safe.length);
      Pushdown pushdown = Pushdown.of(filter);
      Expression rest = new Expressions(ZoneOffset.UTC, Instant.EPOCH).and(pushdown.residuals());
      int[] met =
          IntStream.range(0, batch.size())
              .filter(row -> meets(pushdown.condition(), batch, row))
              .toArray();
      int[] pushed =
          Arrays.stream(select(rest, batch.take(met, met.length))).map(at -> met[at]).toArray();
      assertThat(pushed).as(text).isEqualTo(select(filter, batch));
    }
  }

  @Test
  void wideningKeepsPointsAndTheColumnsOwnValues() {
    assertExact("(in i BIGINT:'20' 6000000000 2.5 7e0)", points(7L, 20L));
    assertExact("(= p 3)", points(300L));
    assertExact("(in r 2.5e0 0.1e0 DOUBLE:'nan' 0e0)", points(0.0, 2.5, Double.NaN));
    assertExact("(= r 0.1)", points((double) 0.1f));
    assertExact("(= b 9007199254740992e0)", points(9007199254740992L));
    assertExact("(= ts NANOS:'1970-01-01 00:00:01')", points(1_000_000L));
  }

  @Test
  void wrappersBecomeRanges() {
    assertExact("(> i 2.5)", ValueSet.of(Range.above(3L, true)));
    assertExact("(= (year d) 1971)", ValueSet.of(Range.closed(365L, 729L)));
    assertExact(
        "(= (cast tz DATE) DATE:'1970-01-01')",
        ValueSet.of(Range.closed(18_000_000_000L, 104_399_999_999L)));
    assertExact("(not (< (+ i 1) 5))", ValueSet.of(Range.above(4L, true)));
    assertExact(
        "(like s 'ab%')", ValueSet.of(new Range(Bytes.utf8("ab"), true, Bytes.utf8("ac"), false)));
  }

  @Test
  void impossibleFiltersKeepNothing() {
    for (String text :
        List.of(
            "(not (in i 2 NULL))",
            "(= i 2.5)",
            "(> t 127)",
            "(and (< i 0) (> i 0) (like s '%a'))")) {
      assertThat(pushdown(text)).as(text).isEqualTo(new Pushdown(Condition.never(), List.of()));
    }
  }

  @Test
  void whatIsOnlyNarrowedStaysAsAResidual() {
    for (String text :
        List.of(
            "(like s 'a%c')",
            "(or (= i 1) (and (= i 2) (= s u)))", "(> (cast tz MICROS) '2024-11-03 01:30')")) {
      Pushdown pushdown = pushdown(text);
      assertThat(pushdown.condition()).as(text).isInstanceOf(Condition.Within.class);
      assertThat(pushdown.residuals()).as(text).hasSize(1);
    }
  }

  @Test
  void longListsBecomeOneSet() {
    ValueSet expected = points(LongStream.range(0, 5000).boxed().toArray());
    assertExact(
        IntStream.range(0, 5000)
            .mapToObj(n -> "BIGINT:'" + n + "'")
            .collect(Collectors.joining(" ", "(in i ", ")")),
        expected);
    assertExact(
        IntStream.range(0, 5000)
            .mapToObj(n -> "(= i " + n + ")")
            .collect(Collectors.joining(" ", "(or ", ")")),
        expected);
  }

  private static Pushdown pushdown(String text) {
    return Pushdown.of(Formula.parse(text, ZoneId.of("America/New_York")).expression());
  }

  private static void assertExact(String text, ValueSet expected) {
    Pushdown pushdown = pushdown(text);
    assertThat(pushdown.residuals()).isEmpty();
    assertThat(pushdown.condition().leaves().map(Condition.Within::values))
        .containsExactly(expected);
  }

  private static ValueSet points(Object... values) {
    return ValueSet.of(Arrays.stream(values).map(Range::point).toList(), false);
  }

  private static boolean meets(Condition condition, Batch batch, int row) {
    return condition
        .narrow((column, values) -> values.judge(ValueSet.only(batch.column(column).get(row))))
        .isAlways();
  }

  private static int[] select(Expression filter, Batch batch) {
    int[] rows = new int[batch.size()];
    return Arrays.copyOf(rows, filter.newEvaluator().select(batch, rows));
  }

  private static String filter(Random random, int depth) {
    if (depth > 0) {
      String operand = filter(random, depth - 1);
      return random.nextBoolean()
          ? form(pick(random, List.of("and", "or")), operand, filter(random, depth - 1))
          : form(
              pick(
                  random,
                  List.of(
                      "not",
                      "not",
                      "is_true",
                      "is_not_true",
                      "is_false",
                      "is_not_false",
                      "is_null")),
              operand);
    }
    Map.Entry<List<String>, List<String>> family = pick(random, SUBJECTS);
    String subject = pick(random, family.getKey());
    String constant = pick(random, family.getValue());
    String comparison =
        pick(
            random,
            List.of("=", "<>", "<", "<=", ">", ">=", "is_distinct_from", "is_not_distinct_from"));
    return switch (random.nextInt(12)) {
      case 0 -> "ok";
      case 1 -> form("is_not_null", subject);
      case 2 -> form(pick(random, List.of("like", "starts_with")), "s", pick(random, PATTERNS));
      case 3, 4 -> form("in", subject, constant, pick(random, family.getValue()));
      case 5, 6 -> form(comparison, constant, subject);
      default -> form(comparison, subject, constant);
    };
  }

  private static String form(String... parts) {
    return "(" + String.join(" ", parts) + ")";
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
