package dev.inlay.planner.dialect.operator;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.ColumnReference;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.generator.Unnest;
import dev.inlay.engine.type.SimpleType;
import java.util.List;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * The calls that mean something only in some clauses, where they are replaced once names are
 * resolved. Until then they have a type, and one that is left afterwards is an error.
 */
public enum Confined implements Operation {
  UNNEST("FROM, a select list or GROUP BY, outside aggregates and windows"),
  GROUPING("a select list, HAVING or ORDER BY, outside aggregates"),
  /** The stored spelling of a column, as text. */
  COLUMN_NAME("UNPIVOT");

  private final String places;

  Confined(String places) {
    this.places = places;
  }

  @Override
  public Expression apply(Environment environment, List<Expression> operands) {
    return new ColumnReference(
        0,
        switch (this) {
          case UNNEST -> Unnest.elementOf(operands.get(0).type());
          case GROUPING -> SimpleType.BIGINT;
          case COLUMN_NAME -> SimpleType.VARCHAR;
        });
  }

  public InlayException misplaced(SqlParserPos position) {
    return Errors.at(ErrorCode.INVALID_QUERY, this + " belongs in " + places, position);
  }
}
