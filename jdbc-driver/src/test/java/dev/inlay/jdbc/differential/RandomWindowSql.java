package dev.inlay.jdbc.differential;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;

/** Makes window queries that have one right answer, over a table full of NULLs and ties. */
final class RandomWindowSql {
  private static final List<String> VALUES =
      List.of("few", "many", "price", "vast", "ratio", "word", "dated", "stamp", "few + many");
  private static final List<String> NUMBERS = List.of("few", "many", "price", "vast", "id");

  private final Random random;

  RandomWindowSql(long seed) {
    random = new Random(seed);
  }

  String table(int rows) {
    Map<String, String> columns = new LinkedHashMap<>();
    columns.put("few", "(# % 4)::INTEGER");
    columns.put("many", "(# % 90 - 40)::BIGINT");
    columns.put("price", "(# % 50 * 0.25)::DECIMAL(9,2)");
    columns.put("vast", "((# % 30) || '00000000000000000000.5')::DECIMAL(30,1)");
    columns.put("ratio", "CASE WHEN # % 31 = 0 THEN 'NaN'::DOUBLE ELSE # % 40 * 0.5e0 END");
    columns.put("word", "'wórd' || # % 12");
    columns.put("dated", "DATE '2020-01-15' + (# % 100)::INTEGER");
    columns.put("stamp", "TIMESTAMP '2020-01-15' + to_hours(# % 300)");
    StringJoiner items =
        new StringJoiner(", ", "SELECT i AS id, ", " FROM range(" + rows + ") t(i)");
    columns.forEach(
        (name, template) ->
            items.add(
                "CASE WHEN "
                    + draw()
                    + " % 7 > 0 THEN "
                    + template.replace("#", draw())
                    + " END AS "
                    + name));
    return items.toString();
  }

  String query() {
    String where =
        pick(
            "",
            "",
            "",
            " WHERE many > -20",
            " WHERE word IS NOT NULL",
            " WHERE id % 3 = 0",
            " WHERE id < 0");
    return switch (random.nextInt(10)) {
      case 0 ->
          "SELECT id, "
              + call()
              + " AS w FROM t"
              + where
              + " QUALIFY w IS NOT NULL AND rank() OVER ("
              + partition()
              + order()
              + ") < 9 ORDER BY id";
      case 1 ->
          "SELECT DISTINCT ON ("
              + pick(VALUES)
              + ") id, "
              + call()
              + " FROM t"
              + where
              + pick("", " QUALIFY ntile(3) OVER (ORDER BY id) = 2")
              + " "
              + order()
              + ", id";
      case 2 ->
          "SELECT id, w FROM (SELECT *, "
              + call()
              + " AS w, "
              + call()
              + " AS unread FROM t"
              + where
              + ") WHERE "
              + pick("few = 1", "word > 'wórd3'", "few IS NULL AND id > 9")
              + " ORDER BY id LIMIT 40";
      case 3 -> "SELECT id FROM t" + where + " ORDER BY " + call() + ", id LIMIT 25";
      case 4 ->
          "SELECT few, word, sum(count(*)) OVER (PARTITION BY few ORDER BY max(many)), lag(min(price)) OVER (ORDER BY word, few) FROM t"
              + where
              + " GROUP BY few, word HAVING count(*) > 1"
              + pick("", " QUALIFY rank() OVER (ORDER BY sum(id)) > 2")
              + " ORDER BY few, word";
      case 5 ->
          "SELECT id, sum((SELECT count(*) FROM t other WHERE other.many = t.many)) OVER (ORDER BY id), (SELECT max(w) FROM (SELECT "
              + call()
              + " AS w FROM t other WHERE other.id < 60 AND other.few = t.few)) FROM t"
              + where
              + " ORDER BY id";
      default -> "SELECT id, " + call() + ", " + call() + " FROM t" + where + " ORDER BY id";
    };
  }

  private String call() {
    String value = pick(VALUES);
    String nulls = pick("", " IGNORE NULLS");
    String noTies = partition() + order() + ", id";
    return switch (random.nextInt(12)) {
      case 5, 6 ->
          pick(
                  "median(many",
                  "median(DISTINCT many",
                  "string_agg(word, '+'",
                  "bit_xor(many",
                  "any_value(" + value,
                  "last(" + value,
                  "arg_max(word, id")
              + ") OVER ("
              + noTies
              + " ROWS "
              + pick("2", "70")
              + " PRECEDING)";
      case 0 ->
          pick("rank", "dense_rank", "percent_rank", "cume_dist")
              + "() OVER ("
              + partition()
              + order()
              + ")";
      case 1 -> pick("row_number()", "ntile(3)", "ntile(50)") + " OVER (" + noTies + ")";
      case 2 ->
          pick("lag(", "lead(")
              + value
              + pick("", ", 2", ", -1", ", 40", ", 3, " + value)
              + nulls
              + ") OVER ("
              + noTies
              + ")";
      case 3, 4 ->
          pick("first_value(" + value, "last_value(" + value, "nth_value(" + value + ", 3")
              + nulls
              + ") OVER ("
              + noTies
              + pick("", steps("ROWS"))
              + ")";
      default ->
          aggregate(
              " OVER ("
                  + pick(
                      partition(),
                      partition() + order(),
                      noTies + steps("ROWS"),
                      noTies + steps("ROWS"),
                      partition() + order() + steps("GROUPS"),
                      partition() + range(),
                      partition() + range())
                  + ")");
    };
  }

  private String aggregate(String over) {
    String distinct = pick("", "", "DISTINCT ");
    String rest = ")" + pick("", "", " FILTER (WHERE many % 3 = 0)") + over;
    return switch (random.nextInt(6)) {
      case 0 -> "count(" + pick("*", distinct + pick(VALUES)) + rest;
      case 1, 2 -> pick("min(", "max(") + pick(VALUES) + rest;
      // The added fraction keeps a result off the edge between two roundings.
      case 3 ->
          "round("
              + pick("avg(", "var_samp(")
              + distinct
              + pick("few", "many", "price")
              + rest
              + " + 0.0000317e0, 3)";
      default -> "sum(" + distinct + pick(NUMBERS) + rest;
    };
  }

  private String partition() {
    return pick(
        "",
        "PARTITION BY few ",
        "PARTITION BY " + pick(VALUES) + " ",
        "PARTITION BY word, few ",
        "PARTITION BY id // 2 ");
  }

  private String order() {
    return "ORDER BY "
        + pick(VALUES)
        + direction()
        + pick("", "", ", " + pick(VALUES) + direction());
  }

  private String direction() {
    return pick("", " DESC") + pick("", " NULLS FIRST", " NULLS LAST");
  }

  private String steps(String unit) {
    return frame(unit, "0", "1", "3", "45", "200");
  }

  private String range() {
    return switch (random.nextInt(4)) {
      case 0 ->
          "ORDER BY "
              + pick("dated", "stamp")
              + direction()
              + frame("RANGE", "INTERVAL 2 DAY", "INTERVAL 30 HOUR", "INTERVAL 1 MONTH");
      case 1 ->
          "ORDER BY " + pick("price", "ratio") + direction() + frame("RANGE", "0.25", "1.5", "4");
      default -> "ORDER BY " + pick(NUMBERS) + direction() + frame("RANGE", "0", "1", "7", "60");
    };
  }

  private String frame(String unit, String... offsets) {
    List<String> bounds =
        List.of(
            "UNBOUNDED PRECEDING",
            "# PRECEDING",
            "CURRENT ROW",
            "# FOLLOWING",
            "UNBOUNDED FOLLOWING");
    int start = random.nextInt(4);
    int end = random.nextInt(Math.max(1, start), 5);
    return " "
        + unit
        + " BETWEEN "
        + bounds.get(start).replace("#", pick(offsets))
        + " AND "
        + bounds.get(end).replace("#", pick(offsets))
        + pick("", "", "", "", " EXCLUDE " + pick("CURRENT ROW", "GROUP", "TIES", "NO OTHERS"));
  }

  private String draw() {
    return "(hash(i + " + random.nextInt(1 << 30) + ") % 99991)::BIGINT";
  }

  private String pick(String... choices) {
    return pick(List.of(choices));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
