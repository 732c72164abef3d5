package dev.inlay.planner.dialect.operator;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.type.DataType;
import java.util.List;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlParserPos;

/** An operation that has a type but cannot run: planning must put something else in its place. */
public sealed interface Placeholder extends Operation {
  DataType type();

  @Override
  default Expression apply(Environment environment, List<Expression> operands) {
    throw new InlayException(ErrorCode.UNSUPPORTED, "A subquery is not supported in this place");
  }

  /**
   * A subquery, as a function of the row around it. Its operands are the values that it tests, and
   * then those that it reads as {@link OuterValue}s.
   *
   * @param id unique in the statement
   * @param question SCALAR_QUERY, EXISTS, LATERAL, or the comparison that must hold for some row
   * @param tested how many values are compared with its columns
   */
  record Subquery(int id, SqlKind question, int tested, DataType type, SqlParserPos position)
      implements Placeholder {
    @Override
    public String name() {
      return "subquery:" + id;
    }
  }

  /** Inside a subquery, one of the values that it takes from the row around it. */
  record OuterValue(int subquery, int index, DataType type) implements Placeholder {
    @Override
    public String name() {
      return "outer:" + subquery + ":" + index;
    }
  }
}
