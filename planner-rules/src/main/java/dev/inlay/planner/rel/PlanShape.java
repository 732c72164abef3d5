package dev.inlay.planner.rel;

import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.jspecify.annotations.Nullable;

/** Measures a plan as the tree that it stands for, in which an operator may occur many times. */
public final class PlanShape {
  /** An operator takes about as much stack as this many nested calls. */
  private static final int CALLS_PER_OPERATOR = 4;

  /** The same for a level of a list, map or struct. */
  private static final int CALLS_PER_TYPE = 4;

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
    RelOptTable table = plan.getTable();
    height = Math.max(height, height(plan.getRowType()));
    height = Math.max(height, table == null ? 0 : height(table.getRowType()));
    for (RelNode input : plan.getInputs()) {
      height = Math.max(height, height(input));
    }
    return height + CALLS_PER_OPERATOR;
  }

  /** Code that handles a nested value recurses through its type. */
  private static int height(@Nullable RelDataType type) {
    if (type == null) {
      return 0;
    }
    int height = Math.max(height(type.getKeyType()), height(type.getValueType()));
    height = Math.max(height, height(type.getComponentType()));
    if (type.isStruct()) {
      for (RelDataTypeField field : type.getFieldList()) {
        height = Math.max(height, height(field.getType()));
      }
    }
    return height + CALLS_PER_TYPE;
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
