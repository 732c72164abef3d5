package dev.inlay.engine.operator;

import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.operator.pipeline.ListedSplits;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.operator.pipeline.Profile;
import dev.inlay.engine.operator.pipeline.Scheduler;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Skips some rows of its input, returns some, and stops the input as soon as it has them. */
final class LimitReader implements BatchReader {
  private final BatchReader input;
  private final Profile profile;
  private long toSkip;
  private long toReturn;

  private LimitReader(Splits input, long offset, long count, OperatorContext context) {
    long wanted = count > Scheduler.ALL_ROWS - offset ? Scheduler.ALL_ROWS : offset + count;
    this.input = new Scheduler(input, wanted, context);
    this.profile = context.profile();
    this.toSkip = offset;
    this.toReturn = count;
  }

  /**
   * One split that claims no rows, so that it is read by the caller and the helpers serve its
   * input.
   */
  static Splits limit(Splits input, long offset, long count, OperatorContext context) {
    return new ListedSplits(
        List.of(new LazySplit(0, () -> new LimitReader(input, offset, count, context))));
  }

  @Override
  public @Nullable Batch next() {
    while (toReturn > 0) {
      Batch batch = input.next();
      if (batch == null) {
        return null;
      }
      int skipped = (int) Math.min(toSkip, batch.size());
      int returned = (int) Math.min(toReturn, batch.size() - skipped);
      toSkip -= skipped;
      toReturn -= returned;
      if (toReturn == 0) {
        input.close();
      }
      if (returned > 0) {
        profile.addRows(returned);
        return batch.slice(skipped, returned);
      }
    }
    return null;
  }

  @Override
  public void close() {
    input.close();
  }
}
