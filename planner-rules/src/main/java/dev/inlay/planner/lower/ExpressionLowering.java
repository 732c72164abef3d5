package dev.inlay.planner.lower;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.expression.ColumnReference;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.type.DataType;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.operator.Operation;
import dev.inlay.planner.dialect.operator.StandardOperators;
import dev.inlay.planner.rel.RelTypes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Makes the engine's expressions. Types are derived afresh from the input, since one may depend on
 * a parameter's value.
 */
record ExpressionLowering(Environment environment) {
  Expression lower(RexNode node, List<DataType> input) {
    if (node instanceof RexInputRef column) {
      return new ColumnReference(column.getIndex(), input.get(column.getIndex()));
    }
    if (node instanceof RexFieldAccess access) {
      return environment
          .expressions()
          .field(lower(access.getReferenceExpr(), input), access.getField().getIndex());
    }
    if (node instanceof RexLiteral literal) {
      // Calcite's own: the zero that stands in for no columns, and truth values.
      Object value = literal.getValue2();
      return new Constant(
          value instanceof Boolean truth ? (Object) (truth ? 1L : 0L) : value,
          RelTypes.toEngine(literal.getType()));
    }
    RexCall call = (RexCall) node;
    Operation operation =
        requireNonNull(
            StandardOperators.operationOf(call.getOperator()), call.getOperator().getName());
    return operation.apply(environment, lowerAll(call.getOperands(), input));
  }

  List<Expression> lowerAll(List<? extends RexNode> nodes, List<DataType> input) {
    List<Expression> expressions = new ArrayList<>(nodes.size());
    for (RexNode node : nodes) {
      expressions.add(lower(node, input));
    }
    return expressions;
  }

  Expression conjunction(List<RexNode> conjuncts, List<DataType> input) {
    return environment.expressions().and(lowerAll(conjuncts, input));
  }

  /** The boxed value of an expression that reads no column. */
  @Nullable Object evaluate(Expression expression, DataType type) {
    return Expressions.evaluateNow(environment.expressions().cast(expression, type)).value();
  }
}
