package dev.inlay.planner.rel;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** Measures a plan as the tree that it stands for, in which an operator may occur many times. */
public final class PlanShape {
  /** An operator takes about as much stack as this many nested calls. */
  private static final int CALLS_PER_OPERATOR = 4;

  private PlanShape() {}

  /** Whether it has more operators than this, which takes no longer to tell than to count those. */
  public static boolean isLargerThan(RelNode plan, long operators) {
    return remainder(plan, operators) < 0;
  }

  /** The stack that running it takes, in nested calls of functions. */
  public static int height(RelNode plan) {
    Calls calls = new Calls();
    if (plan instanceof SourceScan scan) {
      calls.apply(scan.work().filters());
      ScanWork.FirstRows first = scan.work().firstRows();
      if (first != null) {
        calls.apply(first.fetch());
      }
    } else if (plan instanceof ComputedValues values) {
      values.rows().forEach(calls::apply);
    } else {
      plan.accept(calls);
    }
    int height = calls.height;
    for (RelNode input : plan.getInputs()) {
      height = Math.max(height, height(input));
    }
    return height + CALLS_PER_OPERATOR;
  }

  private static long remainder(RelNode plan, long operators) {
    long left = operators - 1;
    for (RelNode input : plan.getInputs()) {
      left = left < 0 ? left : remainder(input, left);
    }
    return left;
  }

  private static final class Calls extends RexShuttle {
    private int depth;
    private int height;

    @Override
    public RexNode visitCall(RexCall call) {
      height = Math.max(height, ++depth);
      call.getOperands().forEach(operand -> operand.accept(this));
      depth--;
      return call;
    }
  }
}
