package dev.inlay.planner.rule;

import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.planner.rel.PlanShape;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;

/** Runs a fixed programme of rules, until the statement is cancelled or times out. */
public final class RulePlanner extends HepPlanner {
  /** Calcite's usual mode walks the whole plan after each change to it. */
  private static final int MANY_OPERATORS = 200;

  private final Cancellation cancellation;

  public RulePlanner(HepProgram program, Cancellation cancellation) {
    super(program, null, true, null, RelOptCostImpl.FACTORY);
    this.cancellation = cancellation;
  }

  @Override
  public void setRoot(RelNode plan) {
    setLargePlanMode(PlanShape.isLargerThan(plan, MANY_OPERATORS));
    super.setRoot(plan);
  }

  /** Calcite calls this before it fires a rule. */
  @Override
  public void checkCancel() {
    cancellation.check();
  }
}
