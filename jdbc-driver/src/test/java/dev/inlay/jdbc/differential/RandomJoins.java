package dev.inlay.jdbc.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Makes statements with joins and subqueries, over tables that all have the same four columns. */
final class RandomJoins {
  /** The last is empty. */
  static final List<String> TABLES = List.of("big", "middle", "small", "vacant");

  private static final int[] ROWS = {40, 12, 5, 0};

  private final Random random;
  private int aliases;

  RandomJoins(long seed) {
    this.random = new Random(seed);
  }

  /** A query for the rows of a table: few distinct values, and NULLs among them. */
  String rowsOf(int table) {
    List<String> rows = new ArrayList<>();
    for (int id = 0; id <= ROWS[table]; id++) {
      rows.add("(%d, %s, %s, %s)".formatted(id, cell(), cell(), pick("'a'", "'b'", "'c'", "NULL")));
    }
    return "SELECT id::INTEGER id, k::INTEGER k, v::BIGINT v, s::VARCHAR s FROM (VALUES "
        + String.join(", ", rows)
        + ") t(id, k, v, s) WHERE id > 0";
  }

  String statement() {
    aliases = 0;
    List<String> own = new ArrayList<>();
    String from = from(own, List.of(), random.nextInt(4), 2);
    String where = random.nextInt(4) == 0 ? "" : " WHERE " + condition(own, own, 2);
    return switch (random.nextInt(5)) {
      case 0 -> "SELECT count(*) FROM " + from + where;
      case 1 -> {
        String key = number(own);
        yield "SELECT %s, sum(%s), (SELECT count(*) FROM middle m WHERE m.k %s %s) FROM %s%s GROUP BY 1"
            .formatted(key, number(own), comparison(), key, from, where);
      }
      case 2 -> "SELECT %s, %s FROM %s%s".formatted(number(own), subqueryTest(own, 1), from, where);
      default -> "SELECT %s, %s FROM %s%s".formatted(number(own), value(own, 2), from, where);
    };
  }

  /** Adds its aliases to {@code own}. */
  private String from(List<String> own, List<String> outer, int joins, int depth) {
    if (joins == 0) {
      String alias = "t" + aliases++;
      own.add(alias);
      return source(outer) + " " + alias;
    }
    List<String> left = new ArrayList<>();
    List<String> right = new ArrayList<>();
    int rightJoins = random.nextInt(3) == 0 ? random.nextInt(joins) : 0;
    String first = from(left, outer, joins - 1 - rightJoins, depth);
    String second = from(right, outer, rightJoins, depth);
    own.addAll(left);
    own.addAll(right);
    // DuckDB cannot correlate through every outer join.
    String kind =
        outer.isEmpty() ? pick("", "", "LEFT", "LEFT", "RIGHT", "FULL") : pick("", "", "LEFT");
    String on = number(left) + " " + pick("=", "=", comparison()) + " " + number(right);
    if (random.nextInt(3) == 0) {
      on += pick(" AND ", " AND ", " OR ") + condition(own, own, kind.isEmpty() ? depth - 1 : 0);
    }
    return "%s %s JOIN %s ON %s"
        .formatted(first, kind, rightJoins > 0 ? "(" + second + ")" : second, on);
  }

  private String source(List<String> outer) {
    String table = TABLES.get(random.nextInt(10) / 3);
    return switch (random.nextInt(10)) {
      case 0 -> "(SELECT count(*) id, k, max(v) v, min(s) s FROM " + table + " GROUP BY k)";
      case 1 -> "(SELECT id, coalesce(k, 1) k, v, s FROM " + table + ")";
      case 2 -> "(SELECT * FROM " + table + " UNION ALL SELECT * FROM small)";
      case 3 ->
          outer.isEmpty()
              ? table
              : "(SELECT * FROM " + table + " WHERE v <> " + number(outer) + ")";
      default -> table;
    };
  }

  /** Compares a column of {@code own} with anything that is visible. */
  private String condition(List<String> own, List<String> visible, int depth) {
    return switch (random.nextInt(depth > 0 ? 12 : 6)) {
      case 0 -> number(own) + pick(" IS NULL", " IS NOT NULL");
      case 1 -> any(own) + ".s " + comparison() + " " + any(visible) + ".s";
      case 2, 3 -> number(own) + " " + comparison() + " " + random.nextInt(6);
      case 4, 5 -> number(own) + " " + comparison() + " " + number(visible);
      case 6 ->
          "("
              + condition(own, visible, depth - 1)
              + pick(" AND ", " OR ")
              + condition(own, visible, depth - 1)
              + ")";
      case 7 ->
          "((%1$s AND %2$s) OR (%3$s AND %1$s))"
              .formatted(
                  condition(own, visible, 0),
                  condition(own, visible, 0),
                  condition(own, visible, 0));
      case 8 -> number(own) + " " + comparison() + " " + value(visible, depth);
      default -> subqueryTest(visible, depth);
    };
  }

  private String subqueryTest(List<String> visible, int depth) {
    String asked =
        switch (random.nextInt(3)) {
          case 0 -> pick("", "NOT ") + "EXISTS";
          case 1 -> number(visible) + pick(" IN", " NOT IN");
          default -> number(visible) + pick(" =", " <>", " <", " >=") + pick(" ANY", " ALL");
        };
    return asked + " " + subquery(visible, depth, random.nextInt(5) == 0);
  }

  private String value(List<String> visible, int depth) {
    return random.nextBoolean() ? number(visible) + " + 1" : subquery(visible, depth, true);
  }

  private String subquery(List<String> outer, int depth, boolean oneRow) {
    List<String> own = new ArrayList<>();
    String from = from(own, outer, random.nextInt(4) / 3, 0);
    List<String> visible = new ArrayList<>(own);
    visible.addAll(outer);
    String link = number(own) + " " + pick("=", comparison()) + " " + number(outer);
    String other = condition(own, visible, depth - 1);
    String where = pick("TRUE", link, link, other, link + " AND " + other);
    String item =
        oneRow ? pick("count", "count", "sum", "min") + "(" + number(own) + ")" : number(own);
    String tail =
        oneRow ? pick("", "", "", " HAVING count(*) <> 1") : pick("", "", "", " GROUP BY " + item);
    return "(SELECT %s%s FROM %s WHERE %s%s)"
        .formatted(item, pick("", "", " + 1", " - " + number(outer)), from, where, tail);
  }

  private String comparison() {
    return pick("=", "=", "<>", "<", ">=", "IS NOT DISTINCT FROM");
  }

  private String number(List<String> tables) {
    return any(tables) + "." + pick("id", "k", "k", "v");
  }

  private String cell() {
    return random.nextInt(6) == 0 ? "NULL" : String.valueOf(random.nextInt(7));
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String pick(String... choices) {
    return any(List.of(choices));
  }
}
