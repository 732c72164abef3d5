package dev.inlay.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.operator.pipeline.ListedSplits;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.operator.pipeline.Profile;
import dev.inlay.engine.operator.pipeline.Scheduler;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.runtime.Warnings;
import dev.inlay.engine.runtime.Workers;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Clients that stop reading keep what they hold, and the other connections must get by. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StalledReadersTest {
  private static final long SHARED_LIMIT = 16 << 20;
  private static final int CLIENTS = 20;
  private static final int SPLITS = 200;

  private final SharedMemory shared = new SharedMemory(SHARED_LIMIT);

  @Test
  void theirQueuesTogetherStayUnderTheSharedBound() {

    List<BatchReader> stalled = new ArrayList<>();
    List<MemoryBudget> budgets = Stream.generate(this::connection).limit(CLIENTS).toList();
    try {
      for (MemoryBudget budget : budgets) {
        BatchReader reader = scan(budget);
        stalled.add(reader);
        reader.next();
        awaitIdleWorkers();
      }
      assertThat(budgets.stream().mapToLong(MemoryBudget::reserved).sum())
          .isBetween(SHARED_LIMIT / 4, SHARED_LIMIT * 2 / 3);
      BatchReader another = scan(connection());
      stalled.add(another);
      assertThat(Stream.generate(another::next).takeWhile(Objects::nonNull).count())
          .isEqualTo(SPLITS);
    } finally {
      stalled.forEach(BatchReader::close);
    }
    assertThat(connection().spareInJvm()).isEqualTo(SHARED_LIMIT);
  }

  @Test
  void oneConnectionMayBorrowEverythingButManyLeaveHalf() {
    MemoryBudget alone = connection();
    assertThat(alone.tryReserve(SHARED_LIMIT / 2)).isTrue();
    assertThat(connection().tryReserve(1)).isFalse();
    assertThat(alone.tryReserve(SHARED_LIMIT / 2)).isTrue();
    assertThat(alone.tryReserve(1)).isFalse();
  }

  @Test
  void aSmallStatementRunsWhenTheyHoldEverything() {
    connection().hold(SHARED_LIMIT, 0, "Joining");
    MemoryBudget lookup = connection();
    lookup.hold(100_000, 0, "Sorting");
    assertThat(lookup.reserved()).isEqualTo(100_000);
    assertThatThrownBy(() -> lookup.hold(2_000_000, 0, "Sorting"))
        .hasMessageContaining("half the heap");
  }

  /** Takes every worker at once, which succeeds only if none waits for a reader. */
  private static void awaitIdleWorkers() {
    int workers = Runtime.getRuntime().availableProcessors();
    boolean idle = false;
    while (!idle) {
      Semaphore taken = new Semaphore(0);
      Semaphore freed = new Semaphore(0);
      for (int i = 0; i < workers; i++) {
        Workers.compute()
            .execute(
                () -> {
                  taken.release();
                  freed.acquireUninterruptibly();
                });
      }
      taken.acquireUninterruptibly(workers);
      idle = !Workers.computeIsWanted();
      freed.release(workers);
    }
  }

  private MemoryBudget connection() {
    return new MemoryBudget(SHARED_LIMIT, shared, Path.of("unused"), SpillFile.WRITE);
  }

  /** Its rows are more than one queue may hold. It starts with enough to call a helper. */
  private static BatchReader scan(MemoryBudget budget) {
    Supplier<BatchReader> rows =
        () -> {
          Vector values = new LongVector(new long[Batch.MAX_ROWS], null, Batch.MAX_ROWS);
          return BatchReader.of(List.of(new Batch(List.of(values), Batch.MAX_ROWS)));
        };
    Splits splits =
        new ListedSplits(Collections.nCopies(SPLITS, new LazySplit(100_000, 10_000, rows)));
    QueryContext query =
        new QueryContext(2, budget, Cancellation.none(), new Counters(), new Warnings());
    MemoryAccount account = new MemoryAccount(budget, bytes -> {});
    return new Scheduler(
        splits, Scheduler.ALL_ROWS, new OperatorContext(query, account, new Profile()));
  }
}
