package dev.inlay.engine.operator.rows;

import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The splits of each input in turn. An input starts only once those before it have no more. */
public final class UnionSplits implements Splits {
  private final List<Splits> inputs;
  private int current;

  public UnionSplits(List<Splits> inputs) {
    this.inputs = inputs;
  }

  @Override
  public @Nullable Split next() {
    for (; current < inputs.size(); current++) {
      Split split = inputs.get(current).next();
      if (split != null) {
        return split;
      }
    }
    return null;
  }

  @Override
  public void close() {
    RuntimeException failure = null;
    for (Splits input : inputs) {
      try {
        input.close();
      } catch (RuntimeException e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }
}
