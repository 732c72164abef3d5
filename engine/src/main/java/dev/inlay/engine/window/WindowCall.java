package dev.inlay.engine.window;

import dev.inlay.engine.aggregate.AggregateCall;
import dev.inlay.engine.type.DataType;
import java.util.List;

/** A function of each row's partition, applied to columns of the input. */
public sealed interface WindowCall {
  DataType type();

  /** The call in SQL, given the names of the input columns. */
  String describe(List<String> columnNames);

  /** The arguments have the function's {@link WindowFunction#parameterTypes}. */
  record Positional(
      WindowFunction function,
      List<Integer> arguments,
      boolean ignoresNulls,
      Frame frame,
      DataType type)
      implements WindowCall {
    @Override
    public String describe(List<String> columnNames) {
      return function.sqlName()
          + "("
          + String.join(", ", arguments.stream().map(columnNames::get).toList())
          + (ignoresNulls ? " IGNORE NULLS)" : ")")
          + (function.usesFrame() ? " " + frame.describe(columnNames) : "");
    }
  }

  /** An aggregate of each row's frame. */
  record Aggregating(AggregateCall aggregate, Frame frame) implements WindowCall {
    @Override
    public DataType type() {
      return aggregate.function().resultType();
    }

    @Override
    public String describe(List<String> columnNames) {
      return aggregate.describe(columnNames) + " " + frame.describe(columnNames);
    }
  }
}
