package dev.inlay.engine.operator.sort;

import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.operator.pipeline.ListedSplits;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.operator.pipeline.Parallel;
import dev.inlay.engine.operator.pipeline.Scheduler;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.source.TopRows;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.SliceReader;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Plan.TopN}. Once N rows are known, the last of them is a boundary that every thread
 * checks its batches against with no lock. The few rows that pass join one shared buffer, which is
 * cut back to N rows from time to time to move the boundary. If that buffer outgrows memory, the
 * rows go to a {@link FullSort} instead.
 */
public final class TopSort {
  /** Beyond this many rows, a full sort in parallel beats one buffer. */
  public static final int MAX_COUNT = 1 << 22;

  /** Up to this many rows, cutting back is so cheap that a tight boundary is always worth it. */
  private static final int EAGER_COUNT = 512;

  private final List<SortKey> keys;
  private final int count;
  private final @Nullable TopRows feedback;
  private final OperatorContext context;
  private final RowBuffer contenders;
  private final List<DataType> types;
  private volatile @Nullable Boundary boundary;
  private @Nullable Overflow overflow;

  private record Overflow(FullSort sort, FullSort.Sink sink) {}

  private TopSort(Plan.TopN plan, OperatorContext context) {
    this.types = plan.types();
    this.keys = plan.keys();
    this.count = Math.toIntExact(plan.count());
    this.feedback = plan.feedback();
    this.context = context;
    this.contenders = new RowBuffer(plan.types(), context.memory());
  }

  /**
   * Reads all of the input, and returns its first rows. Their count is from 1 to {@link
   * #MAX_COUNT}.
   *
   * @param limit cuts sorted rows down to that count
   */
  public static Splits run(
      Plan.TopN plan, Splits input, UnaryOperator<Splits> limit, OperatorContext context) {
    TopSort top = new TopSort(plan, context);
    // A scan that takes feedback starts with its best split, whose bound often rules out the rest.
    long likelyRows = plan.feedback() == null ? Scheduler.ALL_ROWS : plan.count();
    Parallel.collect(input, likelyRows, () -> top, TopSort::offer, context);
    if (top.overflow != null) {
      return limit.apply(top.overflow.sort().merge(List.of(top.overflow.sink())));
    }
    return new ListedSplits(
        List.of(new LazySplit(0, () -> SliceReader.of(top.best(top.contenders.rows())))),
        top.contenders::clear);
  }

  private void offer(Batch batch) {
    Boundary known = boundary;
    Batch passed = known == null ? batch : known.rowsBefore(batch);
    if (passed.size() > 0) {
      keep(passed.size() > count ? best(passed) : passed);
    }
  }

  private synchronized void keep(Batch batch) {
    if (overflow == null && context.shouldDivide(contenders.bytes())) {
      FullSort sort = new FullSort(types, keys, context);
      overflow = new Overflow(sort, sort.newSink());
      SliceReader.of(contenders.rows()).drain(overflow.sink()::add);
      contenders.clear();
    }
    if (overflow != null) {
      overflow.sink().add(batch);
      return;
    }
    contenders.add(batch);
    if (contenders.size() >= (boundary == null || count <= EAGER_COUNT ? count : 2 * count)) {
      Batch best = best(contenders.rows());
      if (contenders.size() > count) {
        contenders.clear();
        contenders.add(best);
      }
      Boundary last = new Boundary(keys, best, count - 1);
      boundary = last;
      if (feedback != null) {
        feedback.tighten(last.firstKey());
      }
    }
  }

  private Batch best(Batch batch) {
    return RowSorter.first(count, batch, keys, context);
  }
}
