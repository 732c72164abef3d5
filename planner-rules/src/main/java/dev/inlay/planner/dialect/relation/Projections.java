package dev.inlay.planner.dialect.relation;

import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.planner.dialect.operator.Operation;
import dev.inlay.planner.dialect.operator.ScalarOperator;
import dev.inlay.planner.rel.RelTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Makes the projections and expressions that these constructs are built of. */
final class Projections {
  private Projections() {}

  static RelNode project(RelNode input, List<RexNode> expressions) {
    return LogicalProject.create(input, List.of(), expressions, (List<String>) null, Set.of());
  }

  /** The input under these names, and cast to these types. */
  static RelNode conform(RelNode input, List<Field> columns) {
    List<RexNode> expressions = firstColumns(input, columns.size());
    for (int i = 0; i < columns.size(); i++) {
      expressions.set(i, cast(input, expressions.get(i), columns.get(i).type()));
    }
    return LogicalProject.create(input, List.of(), expressions, RelTypes.row(columns), Set.of());
  }

  /** A list that may be added to. */
  static List<RexNode> firstColumns(RelNode input, int count) {
    List<RexNode> columns = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      columns.add(RexInputRef.of(i, input.getRowType()));
    }
    return columns;
  }

  static RexNode cast(RelNode input, RexNode value, DataType type) {
    return value.getType().equals(RelTypes.toCalcite(type))
        ? value
        : call(input, new Operation.Cast(type, false), type, value);
  }

  static RexNode constant(RelNode input, @Nullable Long value, DataType type) {
    return call(input, new Operation.Literal(new Constant(value, type)), type);
  }

  static RexNode call(RelNode input, Operation operation, DataType type, RexNode... operands) {
    return input
        .getCluster()
        .getRexBuilder()
        .makeCall(RelTypes.toCalcite(type), new ScalarOperator(operation), List.of(operands));
  }
}
