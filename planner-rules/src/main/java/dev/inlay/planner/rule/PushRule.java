package dev.inlay.planner.rule;

import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptRuleOperand;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A rule that rewrites one operator together with its input. */
public abstract class PushRule<T extends RelNode, I extends RelNode> extends RelOptRule {
  protected PushRule(Class<T> top, Class<I> input) {
    super(chain(List.of(top, input)), "Inlay" + top.getSimpleName() + input.getSimpleName());
  }

  /** What replaces the two, or null to leave them as they are. */
  protected abstract @Nullable RelNode rewrite(T top, I input);

  @Override
  public final void onMatch(RelOptRuleCall call) {
    RelNode rewritten = rewrite(call.rel(0), call.rel(1));
    if (rewritten != null) {
      call.transformTo(rewritten);
    }
  }

  /** Matches operators of these classes, each the input of the one before. */
  @SuppressWarnings("deprecation") // The successor needs a generated configuration class a rule.
  public static RelOptRuleOperand chain(List<Class<? extends RelNode>> classes) {
    return classes.size() == 1
        ? operand(classes.get(0), any())
        : operand(classes.get(0), chain(classes.subList(1, classes.size())));
  }
}
