package dev.inlay.planner.dialect.operator;

import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.expression.Expressions;
import java.time.Instant;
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
  /** With no day given, today is that of {@code now} in the zone. */
  public static Environment of(
      List<Constant> parameters,
      List<Constant> literals,
      ZoneId zone,
      Instant now,
      @Nullable LocalDate today) {
    return new Environment(
        new Expressions(zone, now),
        parameters,
        literals,
        zone,
        today == null ? LocalDate.ofInstant(now, zone) : today);
  }
}
