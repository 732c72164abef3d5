package dev.inlay.engine.operator.rows;

import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns each batch into any number of batches, one at a time, on the thread that read it. */
final class FlatMappedSplits implements Splits {
  private final Splits input;
  private final Function<Batch, Output> step;
  private final OperatorContext context;

  /** What is left to give for one batch. */
  interface Output {
    /** The next batch, which is never empty, or null at the end. */
    @Nullable Batch next();
  }

  FlatMappedSplits(Splits input, Function<Batch, Output> step, OperatorContext context) {
    this.input = input;
    this.step = step;
    this.context = context;
  }

  @Override
  public @Nullable Split next() {
    Split split = input.next();
    return split == null
        ? null
        : new LazySplit(split.rows(), split.memory(), () -> new Reader(split.open()));
  }

  @Override
  public void close() {
    input.close();
  }

  private final class Reader implements BatchReader {
    private final BatchReader batches;
    private Output output = () -> null;

    Reader(BatchReader batches) {
      this.batches = batches;
    }

    @Override
    public @Nullable Batch next() {
      while (true) {
        context.checkCancelled();
        long start = System.nanoTime();
        Batch result = output.next();
        context.profile().addTimeSince(start);
        if (result != null) {
          context.profile().addRows(result.size());
          return result;
        }
        Batch batch = batches.next();
        if (batch == null) {
          return null;
        }
        output = step.apply(batch);
      }
    }

    @Override
    public void close() {
      batches.close();
    }
  }
}
