package dev.inlay.console.shell;

import dev.inlay.console.output.TerminalText;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The dialect's words, and the spelling of a name in SQL. */
final class Names {
  private static final Set<String> RESERVED =
      words(
          """
          ALL AND ANY ARRAY AS ASC ASYMMETRIC BETWEEN BOTH CASE CAST CROSS CURRENT_DATE CURRENT_TIME
          CURRENT_TIMESTAMP DESC DISTINCT ELSE END EXCEPT EXISTS FALSE FETCH FOR FROM FULL GROUP HAVING
          ILIKE IN INNER INTERSECT IS JOIN LATERAL LEADING LEFT LIKE LIMIT LOCALTIME LOCALTIMESTAMP
          NATURAL NOT NULL OFFSET ON ONLY OR ORDER OUTER PIVOT QUALIFY RIGHT SELECT SIMILAR SOME
          SYMMETRIC TABLE TABLESAMPLE THEN TO TRAILING TRUE UNION UNNEST UNPIVOT USING VALUES WHEN WHERE
          WINDOW WITH
          """);

  private static final Set<String> UNRESERVED =
      words(
          """
          ANALYZE BIGINT BOOLEAN BY CREATE CUBE CURRENT DATE DATES DAYS DECIMAL DESCRIBE DOUBLE DROP
          ESCAPE EXCLUDE EXPLAIN FILTER FIRST FOLLOWING GROUPING INDEX INTEGER INTERVAL LAST NULLS OVER
          PARTITION PRECEDING RANGE RECURSIVE REFRESH REPLACE ROLLUP ROW ROWS SCHEMAS SETS SHOW SINCE
          SUMMARIZE TABLES TIME TIMESTAMP TODAY UNBOUNDED VARCHAR VIEW WITHIN YESTERDAY
          """);

  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_]*");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(\\p{XDigit}{4})");

  private Names() {}

  static Stream<String> keywords() {
    return Stream.concat(RESERVED.stream(), UNRESERVED.stream());
  }

  /** Quoted if it must be. Control characters are escaped, in a form that SQL reads back. */
  static String spell(String name) {
    if (PLAIN.matcher(name).matches() && !RESERVED.contains(name.toUpperCase(Locale.ROOT))) {
      return name;
    }
    String quoted = '"' + name.replace("\"", "\"\"") + '"';
    if (TerminalText.escape(name).equals(name)) {
      return quoted;
    }
    StringBuilder escaped = new StringBuilder("U&");
    for (int i = 0; i < quoted.length(); i++) {
      char c = quoted.charAt(i);
      escaped.append(
          c == '\\' || TerminalText.isControl(c) ? "\\" + HexFormat.of().toHexDigits(c) : c);
    }
    return escaped.toString();
  }

  /** The name that is spelled so, even if the closing quote is still to come. */
  static String read(String spelled) {
    if (spelled.regionMatches(true, 0, "U&\"", 0, 3)) {
      return ESCAPE
          .matcher(read(spelled.substring(2)))
          .replaceAll(
              code ->
                  Matcher.quoteReplacement(
                      Character.toString(Integer.parseInt(code.group(1), 16))));
    }
    if (!spelled.startsWith("\"") && !spelled.startsWith("`")) {
      return spelled;
    }
    String quote = spelled.substring(0, 1);
    boolean closed = spelled.chars().filter(c -> c == quote.charAt(0)).count() % 2 == 0;
    return spelled.substring(1, spelled.length() - (closed ? 1 : 0)).replace(quote + quote, quote);
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }
}
