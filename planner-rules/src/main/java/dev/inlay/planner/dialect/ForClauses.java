package dev.inlay.planner.dialect;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.period.Period;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.syntax.AsOfOperator;
import dev.inlay.planner.dialect.syntax.ForOperator;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** What follows one mention of a table: a period, a version, both or neither. */
record ForClauses(@Nullable Period period, @Nullable AsOf version) {
  static final ForClauses NONE = new ForClauses(null, null);

  /** These with one more clause, or null if the operator is none or repeats one. */
  @Nullable ForClauses with(SqlOperator operator) {
    if (operator instanceof ForOperator clause && period == null) {
      return new ForClauses(clause.period(), version);
    }
    return operator instanceof AsOfOperator clause && version == null
        ? new ForClauses(period, new AsOf(clause))
        : null;
  }

  /** The error for a name that the first of the clauses cannot follow, as it {@code is} a view. */
  InlayException refusal(SqlIdentifier table, String is) {
    String needs =
        version == null
            ? "FOR needs a table with dated folders"
            : version.clause().getName() + " needs an Iceberg or Delta table";
    return Errors.at(
        ErrorCode.INVALID_QUERY,
        needs + ", and '" + String.join(".", table.names) + "' " + is,
        table.getParserPosition());
  }
}
