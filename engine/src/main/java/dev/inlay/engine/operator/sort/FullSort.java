package dev.inlay.engine.operator.sort;

import dev.inlay.engine.memory.SpillFile;
import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.operator.pipeline.ListedSplits;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.operator.pipeline.Parallel;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.SliceReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Plan.Sort}. Each thread sorts what it reads into runs, which go to disk when memory
 * is short. A sample of the runs then cuts the order into stretches, and each stretch is a split
 * that gathers its part of every run and sorts that, so the merge is parallel too and streams.
 */
public final class FullSort {
  private static final int RUN_ROWS = 1 << 17;
  private static final int STRETCH_ROWS = 1 << 16;
  private static final long MAX_PIECE_BYTES = 32L << 20;

  /** Smaller runs would make so many that each stretch read more than it kept. */
  private static final long MIN_PIECE_BYTES = 256L << 10;

  private static final int PIECES_PER_BUDGET_AND_THREAD = 8;

  /** A stretch's part of a run may pin two blocks beyond its own rows until it is copied. */
  private static final int RUNS_GATHERED_AT_ONCE = 256;

  /**
   * The first row of a block, which is row {@code sampled} of the sample. Ties are cut by run and
   * position, so that equal keys too spread over stretches.
   */
  private record Cut(int run, int position, int sampled) {}

  private final List<DataType> types;
  private final List<SortKey> keys;
  private final List<Integer> keyColumns;

  /** The same keys, for rows that have only {@code keyColumns}. */
  private final List<SortKey> sampleKeys = new ArrayList<>();

  private final OperatorContext context;

  private final SpillFile file;
  private final List<Run> runs = new ArrayList<>();
  private final RowBuffer sample;

  public FullSort(List<DataType> types, List<SortKey> keys, OperatorContext context) {
    this.types = types;
    this.keys = keys;
    this.keyColumns = keys.stream().map(SortKey::column).toList();
    keys.forEach(
        key -> sampleKeys.add(new SortKey(sampleKeys.size(), key.descending(), key.nullsFirst())));
    this.context = context;

    this.file = context.newSpillFile();
    this.sample = newKeyBuffer();
  }

  /** Reads all of the input, and returns it in order. */
  public static Splits run(Plan.Sort plan, Splits input, OperatorContext context) {
    FullSort sort = new FullSort(plan.types(), plan.keys(), context);
    return sort.merge(Parallel.collect(input, sort::newSink, Sink::add, context));
  }

  public Sink newSink() {
    return new Sink();
  }

  /** All that the sinks were given, in order. */
  public Splits merge(List<Sink> sinks) {
    Parallel.map(sinks, sink -> sink.open.size(), Sink::endRun, context).forEach(runs::addAll);
    Batch only = runs.size() == 1 ? runs.get(0).inMemory() : null;
    return new ListedSplits(
        only == null
            ? stretches()
            : List.of(new LazySplit(only.size(), () -> SliceReader.of(only))),
        this::release);
  }

  /** The size of a run, and of a stretch. */
  private long pieceBytes() {
    long share = context.sharePerThread() / PIECES_PER_BUDGET_AND_THREAD;
    return Math.max(MIN_PIECE_BYTES, Math.min(MAX_PIECE_BYTES, share));
  }

  private void release() {
    runs.forEach(Run::clear);
    sample.clear();
    file.close();
  }

  private List<Split> stretches() {
    long rows = runs.stream().mapToLong(Run::size).sum();
    if (rows == 0) {
      return List.of();
    }
    long bytesPerRow = 1 + runs.stream().mapToLong(Run::bytes).sum() / rows;
    long stretchRows = Math.max(1, Math.min(STRETCH_ROWS, pieceBytes() / bytesPerRow));
    List<Split> splits = new ArrayList<>();
    Cut from = null;
    long passed = 0;
    for (Cut cut : sortedSample()) {
      if (passed >= stretchRows) {
        splits.add(stretch(from, cut, passed));
        from = cut;
        passed = 0;
      }
      passed += runs.get(cut.run()).blockRows();
    }
    splits.add(stretch(from, null, passed));
    return splits;
  }

  private List<Cut> sortedSample() {
    List<Cut> cuts = new ArrayList<>();
    for (int run = 0; run < runs.size(); run++) {
      for (int block = 0; block < runs.get(run).blocks(); block++) {
        cuts.add(new Cut(run, block * runs.get(run).blockRows(), cuts.size()));
      }
      runs.get(run).buildIndex();
    }
    sample.addAll(runs.stream().map(Run::index).toList());
    int[] order = RowSorter.order(sample.rows(), sampleKeys, cuts.size(), context);
    return Arrays.stream(order).mapToObj(cuts::get).toList();
  }

  /** The rows from one cut up to the next, where null is an end of the whole order. */
  private Split stretch(@Nullable Cut from, @Nullable Cut to, long rows) {
    return new LazySplit(
        rows,
        () -> {
          RowBuffer stretch = new RowBuffer(types, context.memory());
          List<Batch> parts = new ArrayList<>();
          for (int run = 0; run < runs.size(); run++) {
            gather(run, from, to, parts);
            if ((run + 1) % RUNS_GATHERED_AT_ONCE == 0 || run + 1 == runs.size()) {
              stretch.addAll(parts);
              parts.clear();
            }
          }
          stretch.seal(keys, context);
          return new SliceReader(stretch.rows()::slice, 0, stretch.size(), stretch::clear);
        });
  }

  private void gather(int number, @Nullable Cut from, @Nullable Cut to, List<Batch> parts) {
    Run run = runs.get(number);
    int step = run.blockRows();
    // A block that starts before the cut may reach past it, unless it is one row. Such rows are
    // long, and every stretch would read one of each run.
    int reach = step == 1 ? 0 : 1;
    int firstBlock =
        from == null ? 0 : Math.max(0, before(from, number, run.index(), 0, step) - reach);
    int endBlock = to == null ? run.blocks() : before(to, number, run.index(), 0, step);
    if (firstBlock >= endBlock) {
      return;
    }
    int position = firstBlock * step;
    List<Batch> blocks = run.read(firstBlock, endBlock);
    for (int i = 0; i < blocks.size(); i++) {
      Batch rows = blocks.get(i);
      Batch keyRows = rows.project(keyColumns);
      // Only the outer blocks can hold a cut.
      int first = from == null || i > 0 ? 0 : before(from, number, keyRows, position, 1);
      int end =
          to == null || i + 1 < blocks.size()
              ? rows.size()
              : before(to, number, keyRows, position, 1);
      if (first < end) {
        parts.add(rows.slice(first, end - first));
      }
      position += rows.size();
    }
  }

  /**
   * How many of some keys of a run come before a cut. They are {@code step} apart from a position
   * on.
   */
  private int before(Cut cut, int run, Batch keyRows, int position, int step) {

    int low = 0;
    int high = keyRows.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = Boundary.compareRows(sampleKeys, keyRows, middle, sample.rows(), cut.sampled());
      if (order == 0) {
        order = run == cut.run() ? position + middle * step - cut.position() : run - cut.run();
      }
      if (order < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private RowBuffer newKeyBuffer() {
    return new RowBuffer(keyColumns.stream().map(types::get).toList(), context.memory());
  }

  /** The runs of one thread. */
  public final class Sink {
    private final List<Run> sorted = new ArrayList<>();
    private RowBuffer open = new RowBuffer(types, context.memory());

    private Sink() {}

    public void add(Batch batch) {
      open.add(batch);
      if (open.size() >= RUN_ROWS || open.rows().retainedBytes() >= pieceBytes()) {
        endRun();
      }
    }

    /** Returns all of this thread's runs. */
    private List<Run> endRun() {
      if (open.size() > 0) {
        open.seal(keys, context);
        sorted.add(new Run(open, keyColumns, newKeyBuffer()));
        open = new RowBuffer(types, context.memory());
      }
      if (context.query().memory().isShort()) {
        sorted.forEach(run -> run.spill(file));
      }
      return sorted;
    }
  }
}
