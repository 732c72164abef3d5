package dev.inlay.planner.dialect.syntax;

import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSpecialOperator;

/**
 * FOR VERSION AS OF or FOR TIMESTAMP AS OF. Its operand is a table, with its alias if that came
 * first.
 */
public final class AsOfOperator extends SqlSpecialOperator {
  private static final Set<String> BY_NUMBER = Set.of("VERSION", "SYSTEM_VERSION");
  private static final Set<String> BY_TIME = Set.of("TIMESTAMP", "SYSTEM_TIME");

  private final boolean byTime;
  private final SqlNode value;

  AsOfOperator(String word, SqlNode value) {
    super("FOR " + word.toUpperCase(Locale.ROOT) + " AS OF", SqlKind.OTHER);
    this.byTime = BY_TIME.contains(word.toUpperCase(Locale.ROOT));
    this.value = value;
  }

  static boolean startsWith(String word) {
    String upper = word.toUpperCase(Locale.ROOT);
    return BY_NUMBER.contains(upper) || BY_TIME.contains(upper);
  }

  public boolean isByTime() {
    return byTime;
  }

  public SqlNode value() {
    return value;
  }
}
