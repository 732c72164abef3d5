package dev.inlay.engine.operator.pipeline;

import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Passes each batch through a step, on the thread that read it. A step serves one split at a time
 * and then the next, so it may keep state, and there are no more steps than threads.
 */
public final class MappedSplits implements Splits {
  private final Splits input;
  private final Supplier<UnaryOperator<Batch>> steps;
  private final Profile profile;
  private final Queue<UnaryOperator<Batch>> idle = new ConcurrentLinkedQueue<>();

  /** A step may return an empty batch, which is dropped. */
  public MappedSplits(Splits input, Supplier<UnaryOperator<Batch>> steps, OperatorContext context) {
    this.input = input;
    this.steps = steps;
    this.profile = context.profile();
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
    idle.clear();
    input.close();
  }

  private final class Reader implements BatchReader {
    private final BatchReader batches;
    private @Nullable UnaryOperator<Batch> step;

    Reader(BatchReader batches) {
      this.batches = batches;
    }

    @Override
    public @Nullable Batch next() {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        long start = System.nanoTime();
        if (step == null) {
          UnaryOperator<Batch> used = idle.poll();
          step = used != null ? used : steps.get();
        }
        Batch result = step.apply(batch);
        profile.addTimeSince(start);
        if (result.size() > 0) {
          profile.addRows(result.size());
          return result;
        }
      }
      // Not in close: a step that failed halfway must not serve another split.
      if (step != null) {
        idle.add(step);
        step = null;
      }
      return null;
    }

    @Override
    public void close() {
      batches.close();
    }
  }
}
