package dev.inlay.engine.expression;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.function.Functions;
import dev.inlay.engine.function.kernel.ScalarFunction;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.ValueText;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What DuckDB cannot vouch for: where Inlay differs from it, errors, and how evaluation works. */
class ExpressionsTest {
  private static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");
  private static final Expressions MAKE = new Expressions(TOKYO, Instant.EPOCH);

  private static Expression parse(String text) {
    return Formula.parse(text, TOKYO).expression();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      (/ -7 2); -3
      (/ 1.0 3); 0.3333333333333333
      (+ DATE:'2020-01-31' INTERVAL_MONTHS:'1 month'); 2020-02-29
      (- DATE:'2020-03-04' INTERVAL_DAYS:'365 days'); 2019-03-05
      (date_trunc 'month' DATE:'2020-03-04'); 2020-03-01
      (* BIGINT:'9223372036854775807' 10.0); 92233720368547758070.0
      (+ 1000000000000000000000000000000000000000000 0.5); 1000000000000000000000000000000000000000000.5
      (< 99999999999999999999999999999999999999 0.00000000000000000000000000000000000001); false
      (= BIGINT:'9007199254740993' 9007199254740992e0); false
      (= (cast 16777216 REAL) 16777217); false
      (= 3 '2.5'); false
      (< MICROS:'2020-01-01' '2020-01-01 00:00:00.000000001'); true
      (= UUID:'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11' 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'); true
      (+ NANOS:'9999-12-31 23:59:59.999999999' INTERVAL_TIME:'1 second'); 10000-01-01 00:00:00.999999999
      (date_trunc 'month' NANOS:'0001-02-03 04:05:06.7'); 0001-02-01 00:00:00
      (year NANOS_ZONED:'2999-12-31 23:00:00+00'); 3000
      (cast '100:00:00' INTERVAL_TIME); 4 days 04:00:00
      (is_null (try_cast '100:00:00' TIME)); true
      (now); 2024-03-05 08:30:00+09
      (current_date); 2024-03-05
      (position 'l' 'héllo'); 3
      (element_at (list_value 1 2.5 NULL) -2); 2.5
      (is_null (element_at (list_value 1) 0)); true
      (list_value 'a"b' NULL); ["a\\"b",null]
      (if (> 1 2) (/ 1 0) 5); 5
      """)
  void foldsTo(String formula, String expected) {
    Constant constant = (Constant) parse(formula);
    assertThat(ValueText.format(requireNonNull(constant.value()), constant.type(), TOKYO))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      (+ i 1); OVERFLOW; 2147483648 is out of range for INTEGER
      (- b 1); OVERFLOW; -9223372036854775809
      (/ b -1); OVERFLOW; 9223372036854775808
      (* w w); OVERFLOW; DECIMAL(38,20)
      (/ i n); DIVISION_BY_ZERO; zero
      (/ p 0); DIVISION_BY_ZERO; zero
      (% w 0); DIVISION_BY_ZERO; zero
      (= (concat 'ea' 'st' (left s 0)) 5); INVALID_CAST; 'east'
      (cast '1e999999999' INTEGER); INVALID_CAST; '1e999999999'
      (repeat s 2000000000); LIMIT_EXCEEDED; 2000000000
      """)
  void failsOnSomeRow(String formula, ErrorCode code, String message) {
    Evaluator evaluator = parse(formula).newEvaluator();
    assertThatThrownBy(() -> evaluator.evaluate(Sample.batch()))
        .hasMessageContaining(message)
        .hasFieldOrPropertyWithValue("code", code);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      (= d '2020-02-33'); Cannot convert '2020-02-33' to DATE
      (in i 1 'x'); Cannot convert 'x' to INTEGER
      (upper i); Cannot apply upper to (INTEGER). It takes (text)
      (= d i); Cannot apply = to (DATE, INTEGER)
      (cast d INTEGER); Cannot cast DATE to INTEGER
      (date_trunc 'fortnight' d); 'fortnight'
      (timezone 'Mars' ts); 'Mars'
      (like s 'a!' '!'); ends with its escape
      (uper s); uper. Did you mean 'upper'?
      """)
  void failsToBind(String formula, String message) {
    assertThatThrownBy(() -> parse(formula))
        .isInstanceOf(InlayException.class)
        .hasMessageContaining(message);
  }

  /** Whatever a statement passes, binding and evaluation either work or explain themselves. */
  @Test
  void everyFunctionTakesOrRefusesAnyArguments() {
    List<Expression> pool = new ArrayList<>();
    Stream.concat(
            Sample.names().stream(),
            Stream.of(
                "NULL",
                "NULL",
                "'day'",
                "'UTC'",
                "'2'",
                "'ASC NULLS LAST'",
                "2",
                "-1",
                "TIME:'10:00'",
                "INTERVAL_DAYS:'2 days'",
                "INTERVAL_MONTHS:'2 months'",
                "(- ts us)",
                "(list_value i n)",
                "(list_value (list_value s u))",
                "(map (list_value 1) (list_value s))",
                "(unhex 'ff80')"))
        .forEach(text -> pool.add(parse(text)));
    // As a count, the large integers would make repeat and lpad build megabytes.
    pool.remove(parse("i"));
    Random random = new Random(1);
    Batch batch = Sample.batch();
    for (ScalarFunction function : Functions.all()) {
      int bound = 0;
      for (int round = 0; bound < 60 && (round < 3000 || (bound == 0 && round < 30_000)); round++) {
        List<Expression> arguments =
            random.ints(round % 4, 0, pool.size()).mapToObj(pool::get).toList();
        try {
          Expression call = MAKE.call(function.names().get(0), arguments);
          bound++;
          Vector results = call.newEvaluator().evaluate(batch);
          assertThat(results.size()).isEqualTo(batch.size());
          VectorBuilder.of(call.type()).appendAll(results);
        } catch (InlayException e) {
          assertThat(e.code()).isNotEqualTo(ErrorCode.INTERNAL);
        } catch (RuntimeException e) {
          throw new AssertionError(
              function + " " + Compound.describeAll(arguments, Sample.names()), e);
        }
      }
      assertThat(bound).as(function.usage()).isPositive();
    }
  }

  @Test
  void laterBranchesSeeOnlyTheRowsThatNeedThem() {
    Batch batch = Sample.batch();
    for (String text :
        List.of(
            "(and (<> n 0) (is_not_null n) (> (/ 6 n) 1))",
            "(or (= n 0) (> (/ 6 n) 1))",
            "(if (= n 0) NULL (> (/ 6 n) 1))",
            "(coalesce (nullif (= n 0) (= 0 1)) (> (/ 6 n) 1))")) {
      assertThat(parse(text).newEvaluator().select(batch, new int[batch.size()]))
          .as(text)
          .isPositive();
    }
  }

  @Test
  void aDictionaryIsEvaluatedOnceWhileItStays() {
    Evaluator evaluator =
        MAKE.call("negate", List.of(MAKE.column(0, SimpleType.BIGINT))).newEvaluator();
    Vector entries = new LongVector(new long[] {1, 2, 3, 4, 5}, null, 5);
    Batch batch = new Batch(List.of(new DictionaryVector(entries, new int[] {4, 0}, 2)), 2);
    assertThat(evaluator.evaluate(batch)).as("too few rows so far").isInstanceOf(LongVector.class);
    DictionaryVector second = (DictionaryVector) evaluator.evaluate(batch);
    assertThat(((DictionaryVector) evaluator.evaluate(batch)).dictionary())
        .isSameAs(second.dictionary());
    assertThat(second.get(0)).isEqualTo(-5L);
    Vector other = new LongVector(new long[] {7}, null, 1);
    assertThat(
            evaluator
                .evaluate(new Batch(List.of(new DictionaryVector(other, new int[1], 1)), 1))
                .get(0))
        .isEqualTo(-7L);
  }

  @Test
  void nestedValuesGiveFieldsEntriesAndJson() {
    MapType map = new MapType(SimpleType.VARCHAR, SimpleType.DATE);
    StructType type =
        new StructType(List.of(new Field("id", SimpleType.INTEGER), new Field("seen", map)));
    Object value =
        List.of(7L, List.of(List.of(Bytes.utf8("a"), 1L), Arrays.asList(Bytes.utf8("b"), null)));
    Batch batch = new Batch(List.of(Vector.of(type, Arrays.asList(value, null))), 2);
    Expression struct = MAKE.column(0, type);
    Expression seen = MAKE.field(struct, 1);
    StructType reordered =
        new StructType(List.of(new Field("seen", map), new Field("ID", SimpleType.DOUBLE)));
    Map<Expression, String> expected =
        Map.of(
            struct,
            "{\"id\":7,\"seen\":{\"a\":\"1970-01-02\",\"b\":null}}",
            MAKE.cast(struct, reordered),
            "{\"seen\":{\"a\":\"1970-01-02\",\"b\":null},\"ID\":7.0}",
            MAKE.call("element_at", List.of(seen, parse("'a'"))),
            "1970-01-02",
            MAKE.call("element_at", List.of(struct, parse("'ID'"))),
            "7",
            MAKE.call("map_keys", List.of(seen)),
            "[\"a\",\"b\"]",
            MAKE.call("cardinality", List.of(seen)),
            "2");
    expected.forEach(
        (expression, text) -> {
          Vector results = MAKE.cast(expression, SimpleType.VARCHAR).newEvaluator().evaluate(batch);
          assertThat(results.get(0)).isEqualTo(Bytes.utf8(text));
          assertThat(results.get(1)).isNull();
        });
  }

  @Test
  void likeAgreesWithRegularExpressions() {
    Random random = new Random(2);
    List<String> texts = Stream.generate(() -> word(random, "aabé", 20)).limit(200).toList();
    Batch batch =
        new Batch(
            List.of(Vector.of(SimpleType.VARCHAR, texts.stream().map(Bytes::utf8).toList())),
            texts.size());
    for (int round = 0; round < 500; round++) {
      String pattern =
          round % 4 == 0 ? "%" + word(random, "abé", 5) + "%" : word(random, "abé_%%", 7);
      Vector results =
          MAKE.call("like", List.of(MAKE.column(0, SimpleType.VARCHAR), parse("'" + pattern + "'")))
              .newEvaluator()
              .evaluate(batch);
      Pattern regular = Pattern.compile(pattern.replace("_", ".").replaceAll("%+", ".*"));
      assertThat(IntStream.range(0, texts.size()).mapToObj(results::get).toList())
          .as(pattern)
          .isEqualTo(
              texts.stream().map(text -> regular.matcher(text).matches() ? 1L : 0L).toList());
    }
  }

  @Test
  void calendarAgreesWithJavaTime() {
    long[] days =
        LongStream.concat(
                LongStream.range(-150_000, 150_000),
                new Random(3).longs(5000, -100_000_000_000L, 100_000_000_000L))
            .toArray();
    Batch batch = new Batch(List.of(new LongVector(days, null, days.length)), days.length);
    Map<String, ToIntFunction<LocalDate>> parts =
        Map.of(
            "year",
            LocalDate::getYear,
            "month",
            LocalDate::getMonthValue,
            "day",
            LocalDate::getDayOfMonth);
    parts.forEach(
        (name, part) -> {
          Vector results =
              MAKE.call(name, List.of(MAKE.column(0, SimpleType.DATE)))
                  .newEvaluator()
                  .evaluate(batch);
          assertThat(((LongVector) results).values())
              .isEqualTo(
                  Arrays.stream(days)
                      .map(day -> part.applyAsInt(LocalDate.ofEpochDay(day)))
                      .toArray());
        });
  }

  @Test
  void doublesPrintWithTheFewestDigitsThatReadBack() {
    new Random(4)
        .longs(5000)
        .mapToDouble(Double::longBitsToDouble)
        .filter(Double::isFinite)
        .forEach(
            value -> {
              BigDecimal printed =
                  new BigDecimal(ValueText.format(value, SimpleType.DOUBLE, TOKYO))
                      .stripTrailingZeros();
              assertThat(printed.doubleValue()).isEqualTo(value);
              assertThat(printed.round(new MathContext(printed.precision() - 1)).doubleValue())
                  .isNotEqualTo(value);
            });
  }

  @Test
  void describesItselfInSql() {
    assertThat(
            parse(
                    "(and (or (is_null s) (not (like s 'a%'))) (in (* (+ i 1) n) 2 1) (> d '2020-01-01'))")
                .describe(Sample.names()))
        .isEqualTo(
            "(s IS NULL OR NOT (s LIKE 'a%')) AND ((i + 1) * n) IN (1, 2) AND d > DATE '2020-01-01'");
  }

  private static String word(Random random, String letters, int longest) {
    return random
        .ints(random.nextInt(longest + 1), 0, letters.length())
        .mapToObj(at -> letters.substring(at, at + 1))
        .collect(Collectors.joining());
  }
}
