package dev.inlay.lake.prune;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.Evidence;
import dev.inlay.engine.expression.Expression;
import java.util.List;

/** What is still to be checked for some rows: a condition, then residual expressions in order. */
public record Filter(Condition condition, List<Expression> residuals) {
  public boolean keepsAll() {
    return condition.isAlways() && residuals.isEmpty();
  }

  public boolean keepsNone() {
    return condition.isNever();
  }

  public Filter narrow(Evidence evidence) {
    return condition.isAlways() ? this : new Filter(condition.narrow(evidence), residuals);
  }
}
