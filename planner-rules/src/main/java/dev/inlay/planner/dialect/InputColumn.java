package dev.inlay.planner.dialect;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.expression.ColumnReference;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.type.DataType;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.operator.Operation;
import dev.inlay.planner.rel.RelTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/**
 * A column of FROM by its position. Calcite compares each name that it meets with every column's,
 * several times over, which takes seconds for a star over 10,000 columns.
 */
record InputColumn(int position, DataType type) implements Operation {
  private static final int MANY_ITEMS = 200;

  @Override
  public String name() {
    return "column:" + position;
  }

  @Override
  public Expression apply(Environment environment, List<Expression> operands) {
    return new ColumnReference(position, type);
  }

  /**
   * Replaces the plain columns of a long, resolved select list, or those that its aggregates take.
   * They stay where Calcite has to match them with those of another clause.
   */
  static void replaceIn(SqlSelect select, SelectScope scope) {
    SqlNodeList items = select.getSelectList();
    if (items.size() < MANY_ITEMS
        || select.getQualify() != null
        || (select.isDistinct() && select.hasOrderBy())) {
      return;
    }
    Map<List<String>, InputColumn> columns = new HashMap<>();
    int position = 0;
    for (SqlValidatorNamespace table : scope.getChildren()) {
      String alias =
          requireNonNull(SqlValidatorUtil.alias(requireNonNull(table.getEnclosingNode())));
      for (RelDataTypeField field : table.getRowType().getFieldList()) {
        columns.put(
            List.of(alias, field.getName()),
            new InputColumn(position++, RelTypes.toEngine(field.getType())));
      }
    }
    boolean aggregating = scope.getValidator().isAggregate(select);
    for (SqlNode item : items) {
      if (aggregating) {
        replaceInAggregates(item, columns);
      } else {
        replaceFirstOperand((SqlCall) item, columns);
      }
    }
  }

  private static void replaceInAggregates(SqlNode node, Map<List<String>, InputColumn> columns) {
    if (node instanceof SqlCall call) {
      if (call.getOperator().isAggregator() && call.operandCount() == 1) {
        replaceFirstOperand(call, columns);
      } else {
        call.getOperandList().forEach(operand -> replaceInAggregates(operand, columns));
      }
    }
  }

  private static void replaceFirstOperand(SqlCall call, Map<List<String>, InputColumn> columns) {
    SqlNode value = call.operand(0);
    InputColumn column = value instanceof SqlIdentifier name ? columns.get(name.names) : null;
    if (column != null) {
      call.setOperand(0, Calls.of(value.getParserPosition(), column));
    }
  }
}
