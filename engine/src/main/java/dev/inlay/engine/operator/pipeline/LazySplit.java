package dev.inlay.engine.operator.pipeline;

import dev.inlay.engine.source.Split;
import dev.inlay.engine.vector.BatchReader;
import java.util.function.Supplier;

/** A split that does its work when it is opened. */
public record LazySplit(long rows, long memory, Supplier<BatchReader> opener) implements Split {
  /** A split whose memory an operator already accounts for. */
  public LazySplit(long rows, Supplier<BatchReader> opener) {
    this(rows, 0, opener);
  }

  @Override
  public BatchReader open() {
    return opener.get();
  }
}
