package dev.inlay.planner.rel;

import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Which inputs of a join an expression reads. */
public enum Side {
  NEITHER,
  LEFT,
  RIGHT,
  BOTH;

  public static Side of(RexNode expression, int leftWidth) {
    ImmutableBitSet columns = RelOptUtil.InputFinder.bits(expression);
    if (columns.isEmpty()) {
      return NEITHER;
    }
    if (columns.length() <= leftWidth) {
      return LEFT;
    }
    return columns.nextSetBit(0) >= leftWidth ? RIGHT : BOTH;
  }
}
