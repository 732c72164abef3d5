package dev.inlay.planner.lower;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Brings the inputs of a union to the same types, which a parameter's value may have widened. */
record UnionLowering(Expressions expressions) {
  Plan union(List<Plan> inputs) {
    List<DataType> types = new ArrayList<>(inputs.get(0).types());
    for (Plan input : inputs) {
      List<DataType> own = input.types();
      for (int i = 0; i < types.size(); i++) {
        types.set(i, requireNonNull(Types.common(types.get(i), own.get(i))));
      }
    }
    return new Plan.Union(inputs.stream().map(input -> cast(input, types)).toList());
  }

  Plan cast(Plan input, List<DataType> types) {
    List<DataType> own = input.types();
    if (own.equals(types)) {
      return input;
    }
    return new Plan.Project(
        input,
        IntStream.range(0, types.size())
            .mapToObj(i -> expressions.cast(expressions.column(i, own.get(i)), types.get(i)))
            .toList());
  }
}
