package dev.inlay.engine.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.runtime.Workers;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SchedulingTest {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final MemorySource source = MemorySource.counting(40, 3);

  @AfterEach
  void everythingIsClosed() {
    assertThat(source.openReaders).hasValue(0);
    assertThat(source.openScans).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void streamsInSplitOrder(int threads) {
    QueryContext context = Results.context(threads, 1 << 20);
    assertThat(Results.of(source.plan(), context)).isEqualTo(source.rows());
    assertThat(source.mostOpenReaders.get()).isLessThanOrEqualTo(threads);
    assertThat(context.counters().get(Counter.PEAK_MEMORY)).isBetween(source.splitMemory, 1L << 20);
  }

  @Test
  void aTinyScanStaysOnTheCallingThread() {
    MemorySource tiny = new RandomTables(new Random(1), 5).table(2000);
    assertThat(Results.of(tiny.plan(), 4)).isEqualTo(tiny.rows());
    assertThat(tiny.threads).containsExactly(Thread.currentThread());
  }

  @Test
  void aHelperReadsAheadUpToABoundAndThenLeaves() {
    try (BatchReader reader = Executor.run(source.plan(), Results.context(2, 2 << 20))) {
      reader.next();
      while (source.batchesRead.get() < 4) {
        Thread.yield();
      }
      // Every worker can be taken, so none is waiting for this reader.
      withPoolTaken(() -> assertThat(source.batchesRead.get()).isLessThan(16));
      assertThat(Results.rows(reader))
          .isEqualTo(source.rows().subList(Batch.MAX_ROWS, 120 * Batch.MAX_ROWS));
    }
  }

  @Test
  void aLaterScanGetsAHelperWhileALongOneHasThemAll() throws Exception {
    MemorySource lengthy = MemorySource.counting(4 * CORES + 8, 3);
    Semaphore reading = new Semaphore(0);
    Semaphore turns = new Semaphore(0, true);
    lengthy.onRead =
        split -> {
          reading.release();
          turns.acquireUninterruptibly();
        };
    Plan drained = new Plan.Aggregate(lengthy.plan(), List.of(), List.of());
    FutureTask<?> first = new FutureTask<>(() -> Results.of(drained, CORES + 1));
    new Thread(first).start();
    try (BatchReader later = Executor.run(source.plan(), QueryContext.unlimited(2))) {
      reading.acquire(CORES + 1);
      later.next();
      // A split takes four reads. After five for each thread, some worker has ended its turn.
      for (int reads = 0; source.threads.size() < 2 && reads < 5 * (CORES + 1); reads++) {
        turns.release();
        while (source.threads.size() < 2 && !reading.tryAcquire()) {
          Thread.yield();
        }
      }
      assertThat(source.threads).hasSizeGreaterThan(1);
    } finally {
      turns.release(Integer.MAX_VALUE / 2);
      first.get();
    }
  }

  @Test
  void finishesWhileThePoolIsBusy() {
    withPoolTaken(
        () ->
            assertThat(
                    Results.of(new Plan.Aggregate(source.plan(), List.of(0), List.of()), 4).size())
                .isEqualTo(120 * Batch.MAX_ROWS));
  }

  @ParameterizedTest
  @ValueSource(ints = {300 << 20, 900 << 20})
  void opensLargeSplitsOneAtATime(int splitMemory) {
    source.splitMemory = splitMemory;
    assertThat(Results.of(source.plan(), Results.context(4, 512 << 20))).isEqualTo(source.rows());
    assertThat(source.mostOpenReaders).hasValue(1);
  }

  @Test
  void closingEarlyReleasesEverything() {
    for (int batches = 0; batches < 50; batches++) {
      QueryContext context = QueryContext.unlimited(4);
      BatchReader reader = Executor.run(source.plan(), context);
      IntStream.range(0, batches).forEach(batch -> reader.next());
      reader.close();
      everythingIsClosed();
      assertThat(context.memory().reserved()).isZero();
      assertThat(reader.next()).isNull();
    }
  }

  @Test
  void aSmallLimitReadsOneBatch() {
    assertThat(Results.of(new Plan.Limit(source.plan(), 0, 0), 4)).isEmpty();
    assertThat(Results.of(new Plan.Limit(source.plan(), 5, 2), 4))
        .containsExactly(List.of(5L), List.of(6L));
    assertThat(source.splitsOpened).hasValue(1);
    assertThat(source.batchesRead).hasValue(1);
  }

  @Test
  void limitAndOffsetSpanSplits() {
    List<List<Object>> all = source.rows();
    assertThat(Results.of(new Plan.Limit(source.plan(), 50_000, 70_001), 3))
        .isEqualTo(all.subList(50_000, 120_001));
    assertThat(Results.of(new Plan.Limit(source.plan(), 400_000, Long.MAX_VALUE), 3))
        .isEqualTo(all.subList(400_000, all.size()));
    assertThat(Results.of(new Plan.Limit(source.plan(), all.size(), 1), 3)).isEmpty();
  }

  @Test
  void cancellationStopsAnOperatorThatHasReturnedNothing() {
    QueryContext context = QueryContext.unlimited(3);
    source.onRead =
        split -> {
          if (split == 5) {
            context.cancellation().cancel();
          }
        };
    Results.assertFails(
        new Plan.Aggregate(source.plan(), List.of(), List.of()),
        context,
        ErrorCode.CANCELLED,
        "cancelled");
  }

  @Test
  void theEarliestFailureArrivesAfterTheRowsBeforeIt() {
    source.onRead =
        split -> {
          if (split >= 7) {
            throw new StackOverflowError("split " + split);
          }
        };
    BatchReader reader = Executor.run(source.plan(), QueryContext.unlimited(4));
    IntStream.range(0, 7 * 3).forEach(batch -> assertThat(reader.next()).isNotNull());
    assertThatThrownBy(reader::next).isInstanceOf(StackOverflowError.class).hasMessage("split 7");
  }

  @Test
  void aFullHeapIsReportedAsAnOrdinaryFailure() {
    source.onRead =
        split -> {
          if (split == 9) {
            throw new OutOfMemoryError();
          }
        };
    Results.assertFails(
        new Plan.Sort(source.plan(), List.of(new SortKey(0, false, false))),
        QueryContext.unlimited(3),
        ErrorCode.OUT_OF_MEMORY,
        "-Xmx");
  }

  private static void withPoolTaken(Runnable action) {
    Semaphore taken = new Semaphore(0);
    Semaphore freed = new Semaphore(0);
    for (int i = 0; i < CORES; i++) {
      Workers.compute()
          .execute(
              () -> {
                taken.release();
                freed.acquireUninterruptibly();
              });
    }
    try {
      taken.acquireUninterruptibly(CORES);
      action.run();
    } finally {
      freed.release(CORES);
    }
  }
}
