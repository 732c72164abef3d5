package dev.inlay.lake.layout.folder;

import dev.inlay.engine.runtime.QueryContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Goes through a table's folders depth first, and yields its files in order. */
interface Walk extends AutoCloseable {
  /** With {@code mayStopEarly}, little is listed ahead of the files that are taken. */
  static Walk of(List<Step> first, boolean mayStopEarly, QueryContext context) {
    return new DistinctWalk(
        first.stream().anyMatch(Step::isRemote)
            ? new RemoteWalk(first, mayStopEarly, context)
            : new LocalWalk(first, context.threads()));
  }

  /** The next file, or null at the end. */
  Step.@Nullable Found next();

  @Override
  void close();
}
