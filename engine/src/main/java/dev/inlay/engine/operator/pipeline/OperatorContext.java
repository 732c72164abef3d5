package dev.inlay.engine.operator.pipeline;

import dev.inlay.engine.memory.MemoryAccount;
import dev.inlay.engine.memory.SpillFile;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;

/** What one operator has to work with during one execution. */
public record OperatorContext(QueryContext query, MemoryAccount memory, Profile profile) {
  private static final int SHARE_WORTH_SPILLING = 16;

  /** For work whose time belongs to the operator, but whose rows are not its output. */
  public OperatorContext internal() {
    return new OperatorContext(query, memory, profile.timeOnly());
  }

  /** Whether memory is short, and a table of this size is a good part of the reason. */
  public boolean shouldSpill(long bytes) {
    return bytes > query.memory().share() / SHARE_WORTH_SPILLING / query.threads()
        && query.memory().isShort();
  }

  public SpillFile newSpillFile() {
    return memory.newSpillFile(bytes -> query.counters().add(Counter.BYTES_SPILLED, bytes));
  }

  public void checkCancelled() {
    query.cancellation().check();
  }
}
