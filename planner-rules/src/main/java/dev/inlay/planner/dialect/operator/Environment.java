package dev.inlay.planner.dialect.operator;

import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.runtime.Cancellation;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the expressions of one execution depend on, besides their rows.
 *
 * @param literals those that were lifted out of the statement
 * @param today the day that FOR counts from
 */
public record Environment(
    Expressions expressions,
    List<Constant> parameters,
    List<Constant> literals,
    ZoneId zone,
    LocalDate today) {
  /** Planning can take long too, so its loops call this. */
  public void checkCancelled() {
    expressions.cancellation().check();
  }

  /** The same values, for work that something else stops. */
  public Environment stoppedBy(Cancellation cancellation) {
    return new Environment(
        new Expressions(expressions.zone(), expressions.now(), expressions.schema(), cancellation),
        parameters,
        literals,
        zone,
        today);
  }

  /** With no day given, today is that of the expressions' clock. */
  public static Environment of(
      List<Constant> parameters,
      List<Constant> literals,
      Expressions expressions,
      @Nullable LocalDate today) {
    ZoneId zone = expressions.zone();
    return new Environment(
        expressions,
        parameters,
        literals,
        zone,
        today == null ? LocalDate.ofInstant(expressions.now(), zone) : today);
  }
}
