package dev.inlay.engine.operator.pipeline;

import dev.inlay.engine.memory.MemoryAccount;
import dev.inlay.engine.runtime.QueryContext;

/** What one operator has to work with during one execution. */
public record OperatorContext(QueryContext query, MemoryAccount memory, Profile profile) {
  /** For work whose time belongs to the operator, but whose rows are not its output. */
  public OperatorContext internal() {
    return new OperatorContext(query, memory, profile.timeOnly());
  }

  public void checkCancelled() {
    query.cancellation().check();
  }
}
