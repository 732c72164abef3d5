package dev.inlay.lake.prune;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.Evidence;
import dev.inlay.engine.expression.Expression;
import dev.inlay.lake.format.Deletions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is still to be checked for some rows: that they are not deleted, a condition, and then
 * residual expressions in order.
 */
public record Filter(
    Condition condition, List<Expression> residuals, Deletions.@Nullable InGroup deleted) {
  public Filter(Condition condition, List<Expression> residuals) {
    this(condition, residuals, null);
  }

  public boolean keepsAll() {
    return deleted == null && keepsAllButDeleted();
  }

  public boolean keepsAllButDeleted() {
    return condition.isAlways() && residuals.isEmpty();
  }

  public boolean keepsNone() {
    return condition.isNever();
  }

  public Filter without(Deletions.@Nullable InGroup rows) {
    return rows == null ? this : new Filter(condition, residuals, rows);
  }

  public Filter narrow(Evidence evidence) {
    return condition.isAlways() ? this : new Filter(condition.narrow(evidence), residuals, deleted);
  }
}
