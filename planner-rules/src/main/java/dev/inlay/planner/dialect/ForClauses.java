package dev.inlay.planner.dialect;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.period.Period;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.syntax.AsOfOperator;
import dev.inlay.planner.dialect.syntax.ForOperator;
import java.util.function.Supplier;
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

  /** The version of a table that these pick. It has date keys if there is a period. */
  Catalog.Entry pick(
      SqlIdentifier table,
      Supplier<Catalog.Entry> newest,
      Catalog catalog,
      Environment environment) {
    Catalog.Entry entry =
        version == null
            ? newest.get()
            : version.pick(versions(table, newest, catalog), environment);
    if (period == null || !entry.dateKeys().isEmpty()) {
      return entry;
    }
    throw entry.versions() == null
        ? new ForClauses(period, null).refusal(table, "has none")
        : Errors.at(
            ErrorCode.INVALID_QUERY,
            "FOR needs a table that is partitioned by the values of one DATE column, or of year, month and day, and '%s' is not. Use WHERE"
                .formatted(String.join(".", table.names)),
            table.getParserPosition());
  }

  private Catalog.Versions versions(
      SqlIdentifier table, Supplier<Catalog.Entry> newest, Catalog catalog) {
    Catalog.Versions versions;
    try {
      versions = newest.get().versions();
    } catch (InlayException e) {
      return catalog.versionsDespite(e);
    }
    if (versions == null) {
      throw refusal(table, "has no versions");
    }
    return versions;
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
