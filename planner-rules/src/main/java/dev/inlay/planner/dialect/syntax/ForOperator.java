package dev.inlay.planner.dialect.syntax;

import dev.inlay.engine.period.Period;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;

/** A FOR clause. Its operand is a table, with its alias if that came first. */
public final class ForOperator extends SqlSpecialOperator {
  private final Period period;

  ForOperator(Period period) {
    super("FOR", SqlKind.OTHER);
    this.period = period;
  }

  public Period period() {
    return period;
  }
}
