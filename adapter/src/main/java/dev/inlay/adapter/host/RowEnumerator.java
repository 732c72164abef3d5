package dev.inlay.adapter.host;

import dev.inlay.adapter.sys.Activity;
import dev.inlay.engine.operator.Executor;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.apache.calcite.linq4j.Enumerator;
import org.jspecify.annotations.Nullable;

/**
 * Streams the batches of a scan as rows. It starts at the first row, and holds nothing once closed.
 */
final class RowEnumerator implements Enumerator<@Nullable Object[]> {
  private static final Batch NO_ROWS = new Batch(List.of(), 0);

  private final Supplier<Plan.Scan> plans;
  private final HostLake lake;
  private final Cancellation cancellation;
  private @Nullable Run run;
  private Batch batch = NO_ROWS;
  private int next;
  private @Nullable Object @Nullable [] current;

  private record Run(
      BatchReader reader,
      List<HostValues.Conversion> conversions,
      @Nullable Leaders leaders,
      Activity activity) {}

  RowEnumerator(Supplier<Plan.Scan> plans, HostLake lake, Cancellation cancellation) {
    this.plans = plans;
    this.lake = lake;
    this.cancellation = cancellation;
  }

  @Override
  public @Nullable Object[] current() {
    if (current == null) {
      throw new NoSuchElementException();
    }
    return current;
  }

  @Override
  public boolean moveNext() {
    if (run == null) {
      run = start();
    }
    try {
      current = nextRow(run);
    } catch (RuntimeException e) {
      close();
      lake.learnFrom(e);
      throw e;
    }
    return current != null;
  }

  @Override
  public void reset() {
    close();
    run = null;
  }

  @Override
  public void close() {
    batch = NO_ROWS;
    current = null;
    if (run != null) {
      run.reader().close();
      run.activity().finish();
    }
  }

  private Run start() {
    Plan.Scan plan = plans.get();
    QueryContext context = lake.newContext(cancellation);
    Activity activity = lake.record(plan, context);
    return new Run(
        Executor.run(plan, context),
        plan.types().stream().map(HostValues::of).toList(),
        Leaders.of(plan.request()),
        activity);
  }

  private @Nullable Object @Nullable [] nextRow(Run from) {
    // The host's joins and sorts never look, and may spend long on each row.
    cancellation.check();
    if (next >= batch.size()) {
      Batch read = from.reader().next();
      if (read == null) {
        close();
        return null;
      }
      batch = read;
      next = 0;
      from.activity().addRows(read.size());
      if (from.leaders() != null) {
        from.leaders().add(read);
      }
    }
    @Nullable Object[] row = new Object[batch.columns().size()];
    for (int column = 0; column < row.length; column++) {
      row[column] = from.conversions().get(column).apply(batch.column(column).get(next));
    }
    next++;
    return row;
  }
}
