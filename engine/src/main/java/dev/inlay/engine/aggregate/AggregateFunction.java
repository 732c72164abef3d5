package dev.inlay.engine.aggregate;

import dev.inlay.engine.type.DataType;
import java.util.function.Supplier;

/** An aggregate bound to the types of its arguments. It ignores rows where an argument is NULL. */
public record AggregateFunction(
    String name, DataType resultType, Supplier<Accumulator> accumulators) {}
