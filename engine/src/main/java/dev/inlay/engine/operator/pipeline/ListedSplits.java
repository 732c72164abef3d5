package dev.inlay.engine.operator.pipeline;

import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Splits that are all known at the start. */
public final class ListedSplits implements Splits {
  private final Queue<Split> remaining;
  private final Runnable onClose;

  public ListedSplits(List<? extends Split> splits, Runnable onClose) {
    this.remaining = new ArrayDeque<>(splits);
    this.onClose = onClose;
  }

  public ListedSplits(List<? extends Split> splits) {
    this(splits, () -> {});
  }

  @Override
  public @Nullable Split next() {
    return remaining.poll();
  }

  @Override
  public void close() {
    remaining.clear();
    onClose.run();
  }
}
