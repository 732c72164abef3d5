package dev.inlay.adapter.host.prune;

import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlAbstractTimeFunction;
import org.apache.calcite.sql.fun.SqlCurrentDateFunction;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;

/** Knows which expressions have one value throughout an execution. */
final class Constants {
  private Constants() {}

  static boolean isConstant(RexNode node) {
    if (node instanceof RexCall call) {
      return isStable(call.getOperator())
          && call.getOperands().stream().allMatch(Constants::isConstant);
    }
    return node instanceof RexLiteral || node instanceof RexDynamicParam;
  }

  /** Calcite takes every user's function for deterministic, without asking. */
  private static boolean isStable(SqlOperator operator) {
    return operator instanceof SqlAbstractTimeFunction
        || operator instanceof SqlCurrentDateFunction
        || (operator.isDeterministic()
            && !operator.isDynamicFunction()
            && !(operator instanceof SqlUserDefinedFunction));
  }
}
