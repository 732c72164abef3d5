package dev.inlay.engine.operator.sort;

import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.operator.pipeline.ListedSplits;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.operator.pipeline.Parallel;
import dev.inlay.engine.operator.pipeline.SliceReader;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Plan.Sort}. Each thread sorts what it reads into runs. A sample of the runs then cuts
 * the order into stretches, and each stretch is a split that gathers its part of every run and
 * sorts that, so the merge is parallel too and streams.
 */
public final class FullSort {
  private static final int RUN_ROWS = 1 << 17;
  private static final long RUN_BYTES = 32L << 20;
  private static final int STRETCH_ROWS = 1 << 16;
  private static final int STRETCHES_PER_BUDGET_AND_THREAD = 16;
  private static final int MAX_SAMPLE_STEP = 128;
  private static final int MIN_SAMPLES_PER_STRETCH = 16;

  /**
   * A sampled row. Ties are cut by run and position, so that equal keys too spread over stretches.
   */
  private record Cut(int run, int position) {}

  private final List<DataType> types;
  private final List<SortKey> keys;
  private final OperatorContext context;
  private final List<RowBuffer> runs = new ArrayList<>();

  private FullSort(List<DataType> types, List<SortKey> keys, OperatorContext context) {
    this.types = types;
    this.keys = keys;
    this.context = context;
  }

  /** Reads all of the input, and returns it in order. */
  public static Splits run(Plan.Sort plan, Splits input, OperatorContext context) {
    return new FullSort(plan.types(), plan.keys(), context).sort(input);
  }

  private Splits sort(Splits input) {
    List<Sink> sinks = Parallel.collect(input, Sink::new, Sink::add, context);
    Parallel.map(sinks, sink -> sink.open.size(), Sink::endRun, context).forEach(runs::addAll);
    List<Split> splits =
        runs.size() == 1
            ? List.of(new LazySplit(runs.get(0).size(), () -> SliceReader.of(runs.get(0).rows())))
            : stretches();
    return new ListedSplits(splits, () -> runs.forEach(RowBuffer::clear));
  }

  private List<Split> stretches() {
    long rows = runs.stream().mapToLong(RowBuffer::size).sum();
    if (rows == 0) {
      return List.of();
    }
    long bytesPerRow = 1 + runs.stream().mapToLong(run -> run.rows().retainedBytes()).sum() / rows;
    long stretchBytes =
        Math.min(
            RUN_BYTES,
            context.query().memory().limit()
                / STRETCHES_PER_BUDGET_AND_THREAD
                / context.query().threads());
    int stretchRows = (int) Math.max(1, Math.min(STRETCH_ROWS, stretchBytes / bytesPerRow));
    int step = Math.max(1, Math.min(MAX_SAMPLE_STEP, stretchRows / MIN_SAMPLES_PER_STRETCH));
    List<Cut> sample = rows > stretchRows ? sortedSample(step) : List.of();
    List<Split> splits = new ArrayList<>();
    int stride = stretchRows / step;
    for (int next = 0; next == 0 || next < sample.size(); next += stride) {
      Cut from = next == 0 ? null : sample.get(next);
      Cut to = next + stride < sample.size() ? sample.get(next + stride) : null;
      splits.add(new LazySplit(Math.min(rows, stretchRows), () -> merge(from, to)));
    }
    return splits;
  }

  private List<Cut> sortedSample(int step) {
    List<Cut> cuts = new ArrayList<>();
    RowBuffer sample = new RowBuffer(types, context.memory());
    for (int run = 0; run < runs.size(); run++) {
      int[] positions = new int[runs.get(run).size() / step];
      for (int i = 0; i < positions.length; i++) {
        positions[i] = (i + 1) * step - 1;
        cuts.add(new Cut(run, positions[i]));
      }
      sample.add(runs.get(run).rows().take(positions, positions.length));
    }
    int[] order = RowSorter.order(sample.rows(), keys, cuts.size(), context);
    sample.clear();
    return Arrays.stream(order).mapToObj(cuts::get).toList();
  }

  /** The rows from one cut up to the next, where null is an end of the whole order. */
  private BatchReader merge(@Nullable Cut from, @Nullable Cut to) {
    RowBuffer stretch = new RowBuffer(types, context.memory());
    for (int run = 0; run < runs.size(); run++) {
      Batch rows = runs.get(run).rows();
      int first = from == null ? 0 : rowsBefore(from, run);
      int end = to == null ? rows.size() : rowsBefore(to, run);
      if (first < end) {
        stretch.add(rows.slice(first, end - first));
      }
    }
    stretch.seal(keys, context);
    return new SliceReader(stretch.rows()::slice, 0, stretch.size(), stretch::clear);
  }

  private int rowsBefore(Cut cut, int run) {
    if (run == cut.run()) {
      return cut.position();
    }
    Boundary boundary = new Boundary(keys, runs.get(cut.run()).rows(), cut.position());
    Batch rows = runs.get(run).rows();
    int low = 0;
    int high = rows.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = boundary.compareRow(rows, middle);
      if (order < 0 || (order == 0 && run < cut.run())) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The runs of one thread. */
  private final class Sink {
    private final List<RowBuffer> sorted = new ArrayList<>();
    private RowBuffer open = new RowBuffer(types, context.memory());

    void add(Batch batch) {
      open.add(batch);
      if (open.size() >= RUN_ROWS || open.rows().retainedBytes() >= RUN_BYTES) {
        endRun();
      }
    }

    /** Returns all of this thread's runs. */
    List<RowBuffer> endRun() {
      if (open.size() > 0) {
        open.seal(keys, context);
        sorted.add(open);
        open = new RowBuffer(types, context.memory());
      }
      return sorted;
    }
  }
}
