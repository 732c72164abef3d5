package dev.inlay.adapter.session;

import dev.inlay.engine.runtime.DeepStack;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a plan that is too deep for the stack of the thread that wants them. */
record DeepReader(BatchReader rows) implements BatchReader {
  @Override
  public @Nullable Batch next() {
    return DeepStack.<@Nullable Batch>call(rows::next);
  }

  @Override
  public void close() {
    DeepStack.call(
        () -> {
          rows.close();
          return rows;
        });
  }
}
