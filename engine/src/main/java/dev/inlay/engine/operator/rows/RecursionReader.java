package dev.inlay.engine.operator.rows;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.memory.Footprint;
import dev.inlay.engine.memory.MemoryAccount;
import dev.inlay.engine.operator.hash.KeyTable;
import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.operator.pipeline.ListedSplits;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.operator.pipeline.Scheduler;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Plan.Recursion}. Rows are returned as they are found, and a round starts only when
 * more are asked for, so a LIMIT ends a recursion that would not end by itself.
 */
public final class RecursionReader implements BatchReader {
  private final Plan.Recursion plan;
  private final List<DataType> types;
  private final Function<Plan, BatchReader> executor;
  private final OperatorContext context;
  private final MemoryAccount.Holding memory;
  private final @Nullable KeyTable seen;
  private BatchReader round;
  private List<Batch> found = new ArrayList<>();
  private long foundBytes;
  private long previousBytes;
  private long rounds;

  private RecursionReader(
      Plan.Recursion plan,
      Splits seed,
      Function<Plan, BatchReader> executor,
      OperatorContext context) {
    this.plan = plan;
    this.types = plan.types();
    this.executor = executor;
    this.context = context;
    this.memory = context.memory().newHolding("WITH RECURSIVE");
    this.seen = plan.distinct() ? new KeyTable(types) : null;
    this.round = new Scheduler(seed, Scheduler.ALL_ROWS, context);
  }

  /** One split that claims no rows, so that no helper runs rounds ahead of the caller. */
  public static Splits of(
      Plan.Recursion plan,
      Splits seed,
      Function<Plan, BatchReader> executor,
      OperatorContext context) {
    return new ListedSplits(
        List.of(new LazySplit(0, () -> new RecursionReader(plan, seed, executor, context))));
  }

  @Override
  public @Nullable Batch next() {
    while (true) {
      Batch batch = round.next();
      if (batch == null) {
        if (found.isEmpty()) {
          return null;
        }
        startRound();
        continue;
      }
      Batch fresh = seen == null ? batch : unseen(batch, seen);
      if (fresh.size() > 0) {
        keep(fresh);
        return fresh;
      }
    }
  }

  @Override
  public void close() {
    memory.resize(0);
    round.close();
  }

  private void startRound() {
    Limit.RECURSION.check(++rounds, "WITH RECURSIVE, which may never end,");
    round.close();
    round = executor.apply(plan.step().apply(new Plan.Rows(types, found)));
    found = new ArrayList<>();
    previousBytes = foundBytes;
    foundBytes = 0;
  }

  private void keep(Batch batch) {
    foundBytes += Footprint.added(batch, found.isEmpty() ? null : found.get(found.size() - 1));
    memory.resize(previousBytes + foundBytes + (seen == null ? 0 : seen.retainedBytes()));
    found.add(batch);
    context.profile().addRows(batch.size());
  }

  /** Ids are given in order of first appearance, so a row is new if it has the next one. */
  private static Batch unseen(Batch batch, KeyTable seen) {
    int firstNew = seen.size();
    int[] ids = new int[batch.size()];
    seen.assign(batch, ids);
    int[] rows = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] == firstNew + count) {
        rows[count++] = row;
      }
    }
    return count == batch.size() ? batch : batch.take(rows, count);
  }
}
