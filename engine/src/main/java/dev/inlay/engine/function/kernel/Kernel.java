package dev.inlay.engine.function.kernel;

import dev.inlay.engine.vector.Vector;
import java.util.List;

/** Computes a function for a batch. It keeps no state, and a row that is NULL never fails. */
@FunctionalInterface
public interface Kernel {
  Kernel IDENTITY = inputs -> inputs.vector(0);

  Vector apply(Inputs inputs);

  /** Applies a kernel of one argument. */
  default Vector applyTo(Vector argument) {
    return apply(new Inputs(List.of(argument.flatten()), argument.size()));
  }

  default Kernel then(Kernel next) {
    return inputs -> next.applyTo(apply(inputs));
  }
}
