package dev.inlay.engine.operator.pipeline;

import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The start of a pipeline: a scan, or the output of an operator that first collects its input. It
 * starts on the first call, which the calling thread always makes. Every batch of the pipeline
 * passes here, so this is where cancellation is noticed.
 */
public final class SourceSplits implements Splits {
  private final Supplier<Splits> starter;
  private final OperatorContext context;
  private @Nullable Splits started;

  public SourceSplits(Supplier<Splits> starter, OperatorContext context) {
    this.starter = starter;
    this.context = context;
  }

  @Override
  public @Nullable Split next() {
    context.checkCancelled();
    if (started == null) {
      started = starter.get();
    }
    long start = System.nanoTime();
    Split split = started.next();
    context.profile().addTimeSince(start);
    return split == null
        ? null
        : new LazySplit(split.rows(), split.memory(), () -> new Reader(split));
  }

  @Override
  public void close() {
    Splits closing = started;
    started = null;
    if (closing != null) {
      closing.close();
    }
  }

  private final class Reader implements BatchReader {
    private final BatchReader input;

    Reader(Split split) {
      long start = System.nanoTime();
      input = split.open();
      context.profile().addTimeSince(start);
    }

    @Override
    public @Nullable Batch next() {
      context.checkCancelled();
      long start = System.nanoTime();
      Batch batch = input.next();
      context.profile().addTimeSince(start);
      context.profile().addRows(batch == null ? 0 : batch.size());
      return batch;
    }

    @Override
    public void close() {
      input.close();
    }
  }
}
