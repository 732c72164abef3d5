package dev.inlay.planner.dialect.period;

import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.period.Occasion;
import dev.inlay.engine.period.Period;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.operator.Operation;
import java.util.List;

/** Whether a row's date keys, the operands, lie in a period. */
record WithinPeriod(Period period) implements Operation {
  @Override
  public String name() {
    return "between " + period.from() + " and " + period.to();
  }

  @Override
  public Expression apply(Environment environment, List<Expression> keys) {
    return period.holds(
        keys,
        new Occasion(environment.expressions(), environment.today(), environment.parameters()));
  }
}
