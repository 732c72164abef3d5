package dev.inlay.jdbc.type;

import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Batch;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL's CAST for one value, so that getters and setters convert exactly as a query would. */
public final class ValueCasts {
  private ValueCasts() {}

  public static @Nullable Object cast(
      @Nullable Object boxed, DataType from, DataType to, ZoneId zone) {
    if (boxed == null || from.equals(to)) {
      return boxed;
    }
    Expressions expressions = new Expressions(zone, Instant.EPOCH);
    Expression cast = expressions.cast(expressions.constant(boxed, from), to);
    return cast.newEvaluator().evaluate(new Batch(List.of(), 1)).get(0);
  }
}
