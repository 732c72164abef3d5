package dev.inlay.jdbc.differential;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * A column of a random table.
 *
 * @param template SQL that makes a value of the column's type from the whole number {@code #}
 * @param literal a constant near the value made from a number, not always of the same type
 * @param wrappers expressions around the column {@code @}, each with its kind of constant
 */
record RandomColumn(
    String name,
    String template,
    IntFunction<String> literal,
    Map<String, IntFunction<String>> wrappers) {
  /** Values are made from the numbers below this one. */
  static final int DOMAIN = 1000;

  private static final LocalDateTime START = LocalDateTime.of(2019, 11, 1, 0, 0);

  static final List<RandomColumn> ALL =
      List.of(
          plain("tiny", "(# % 200 - 100)::TINYINT", n -> String.valueOf(n % 300 - 150)),
          new RandomColumn(
              "small",
              "(# - 500)::INTEGER",
              n -> n - 500 + (n % 5 == 0 ? ".5" : ""),
              sorted(
                  Map.of(
                      "@ + 7",
                      n -> String.valueOf(n - 493),
                      "abs(@)",
                      n -> String.valueOf(n / 2),
                      "CAST(@ AS DOUBLE)",
                      n -> n - 500 + ".25e0"))),
          plain("big", "(# * 10000000019)::BIGINT", n -> String.valueOf(n * 10000000019L)),
          plain("huge", "#::UBIGINT * 18000000000000000::UBIGINT", n -> n * 18 + "000000000000000"),
          plain(
              "price",
              "((# - 300) * 0.25)::DECIMAL(9,2)",
              n -> BigDecimal.valueOf((n - 600) * 125L, 3).toPlainString()),
          plain(
              "vast",
              "((# - 500) || '000000000000000000.125')::DECIMAL(30,3)",
              n -> n - 500 + "000000000000000000.125"),
          plain(
              "ratio",
              "CASE WHEN # % 97 = 0 THEN 'NaN'::DOUBLE ELSE (# - 500) * 0.5e0 END",
              n -> n % 9 == 0 ? "CAST('NaN' AS DOUBLE)" : (n - 500) * 0.5 + "e0"),
          plain("single", "(# * 0.25)::REAL", n -> n * 0.25 + "e0"),
          plain("flag", "# % 3 = 0", n -> String.valueOf(n % 2 == 0)),
          new RandomColumn(
              "word",
              "['a', 'é', '～', '😀'][1 + # // 250] || # % 250",
              n -> "'" + word(n) + "'",
              sorted(
                  Map.of(
                      "length(@)",
                      n -> String.valueOf(n % 5),
                      "@ || 'x'",
                      n -> "'" + word(n) + "x'"))),
          new RandomColumn(
              "dated",
              "DATE '2019-11-01' + #::INTEGER",
              RandomColumn::date,
              sorted(
                  Map.of("year(@)", RandomColumn::year, "month(@)", n -> String.valueOf(n % 13)))),
          new RandomColumn(
              "stamp",
              "TIMESTAMP '2019-11-01' + to_microseconds(# * 86000000001)",
              n ->
                  "TIMESTAMP '"
                      + START
                          .plusNanos(n * 86000000001000L)
                          .format(
                              DateTimeFormatter.ofPattern(
                                  "uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT))
                      + "'",
              sorted(
                  Map.of(
                      "year(@)",
                      RandomColumn::year,
                      "CAST(@ AS DATE)",
                      RandomColumn::date,
                      "date_trunc('month', @)",
                      RandomColumn::date))),
          plain("part", "# // 300", n -> String.valueOf(n % 5)));

  static String word(int number) {
    return List.of("a", "é", "～", "😀").get(number / 250) + number % 250;
  }

  private static RandomColumn plain(String name, String template, IntFunction<String> literal) {
    return new RandomColumn(name, template, literal, Map.of());
  }

  /** The order of {@code Map.of} differs from run to run, which would defeat the seed. */
  private static Map<String, IntFunction<String>> sorted(
      Map<String, IntFunction<String>> wrappers) {
    return new TreeMap<>(wrappers);
  }

  private static String date(int number) {
    return "DATE '" + START.toLocalDate().plusDays(number) + "'";
  }

  private static String year(int number) {
    return String.valueOf(2018 + number % 6);
  }
}
