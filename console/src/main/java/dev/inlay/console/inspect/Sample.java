package dev.inlay.console.inspect;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The first rows, and what they suggest about their columns.
 *
 * @param rows as text, with null for NULL
 */
record Sample(List<Column> columns, List<List<@Nullable String>> rows) {
  static final Sample NONE = new Sample(List.of(), List.of());

  private static final int JUDGED_ROWS = 200;

  /** A column, with the evidence that it holds hexadecimal digits. */
  static final class Column {
    /** Shorter digits may well be a code that people read. */
    private static final int MIN_HEX_DIGITS = 16;

    private static final Pattern HEX = Pattern.compile("(?:0x)?\\p{XDigit}*");
    private static final Pattern DECIMAL = Pattern.compile("\\d*");

    final String name;
    final int sqlType;
    private boolean allHex;
    private boolean allDecimal = true;
    private boolean prefixed;
    private int longest;

    Column(String name, int sqlType) {
      this.name = name;
      this.sqlType = sqlType;
      this.allHex = sqlType == Types.VARCHAR;
    }

    private void see(String value) {
      longest = Math.max(longest, value.length());
      allHex = allHex && value.length() % 2 == 0 && HEX.matcher(value).matches();
      allDecimal = allDecimal && DECIMAL.matcher(value).matches();
      prefixed |= value.startsWith("0x");
    }

    boolean isHex() {
      return allHex && !allDecimal && longest >= MIN_HEX_DIGITS;
    }

    boolean isPrefixed() {
      return prefixed;
    }

    int longest() {
      return longest;
    }
  }

  /** Keeps so many rows, and judges some more. */
  static Sample read(Queries queries, String source, int kept) throws SQLException {
    Sample sample = new Sample(new ArrayList<>(), new ArrayList<>());
    queries.whole(
        "FROM " + Queries.literal(source) + " LIMIT " + Math.max(kept, JUDGED_ROWS),
        rows -> sample.fill(rows, kept));
    return sample;
  }

  private void fill(ResultSet found, int kept) throws SQLException {
    ResultSetMetaData metadata = found.getMetaData();
    for (int i = 1; i <= metadata.getColumnCount(); i++) {
      columns.add(new Column(metadata.getColumnLabel(i), metadata.getColumnType(i)));
    }
    while (found.next()) {
      List<@Nullable String> row = new ArrayList<>();
      for (Column column : columns) {
        String value = found.getString(row.size() + 1);
        row.add(value);
        if (value != null) {
          column.see(value);
        }
      }
      if (rows.size() < kept) {
        rows.add(row);
      }
    }
  }

  @Nullable Column column(String name) {
    return columns.stream().filter(column -> column.name.equals(name)).findFirst().orElse(null);
  }
}
