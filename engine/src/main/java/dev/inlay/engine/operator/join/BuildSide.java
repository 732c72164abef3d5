package dev.inlay.engine.operator.join;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.memory.MemoryAccount;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.operator.pipeline.Scheduler;
import dev.inlay.engine.plan.JoinKey;
import dev.inlay.engine.plan.JoinKind;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.SliceReader;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The right input of a join, copied into memory and indexed. All of the join's threads share it.
 */
final class BuildSide {
  /** Room kept for the index while the rows are read, so that it too fits if they do. */
  private static final int INDEX_BYTES_PER_ROW = 32;

  private final Plan.Join plan;
  private final OperatorContext context;
  private final MemoryAccount.Holding holding;

  /** The rows as flat vectors. For an outer join the vectors end with one more row, of NULLs. */
  private final Batch rows;

  private final RowIndex index;

  /** Threads only ever set these flags, and they are read once all have finished. */
  private final boolean[] matched;

  private final List<RowIndex> indexes = new ArrayList<>();
  private @Nullable RowIndex nullsByLaterKeys;
  private @Nullable RowIndex allByLaterKeys;

  private BuildSide(
      Plan.Join plan, Batch rows, MemoryAccount.Holding holding, OperatorContext context) {
    this.plan = plan;
    this.context = context;
    this.holding = holding;
    this.rows = rows;
    this.matched = new boolean[tracksMatches() ? rows.size() : 0];
    this.index = newIndex(plan.keys(), row -> true);
  }

  /**
   * Reads and closes the input, and then tells the scans on the left what it holds. If the rows
   * come to more bytes than fit, they all go to the overflow, and the result is null.
   */
  static @Nullable BuildSide read(
      Plan.Join plan,
      Splits input,
      LongPredicate tooLarge,
      Supplier<Consumer<Batch>> overflow,
      OperatorContext context) {
    Copy copy = new Copy(plan, context);
    try (BatchReader batches = new Scheduler(input, Scheduler.ALL_ROWS, context)) {
      if (!copy.fill(batches, tooLarge)) {
        Consumer<Batch> disk = overflow.get();
        copy.moveTo(disk);
        batches.drain(disk);
        return null;
      }
    }
    return of(plan, copy, context);
  }

  /** Reads as many rows as fit, which are none only at the end of the input. */
  static BuildSide readBlock(Plan.Join plan, BatchReader input, OperatorContext context) {
    Copy copy = new Copy(plan, context);
    copy.fill(input, context::shouldDivide);
    return of(plan, copy, context);
  }

  private static BuildSide of(Plan.Join plan, Copy copy, OperatorContext context) {
    copy.holding.resize(copy.rows().retainedBytes() + copy.size);
    long start = System.nanoTime();
    if (plan.kind() == JoinKind.LEFT
        || plan.kind() == JoinKind.FULL
        || plan.kind() == JoinKind.SINGLE) {
      copy.columns.forEach(VectorBuilder::appendNull);
    }
    BuildSide side = new BuildSide(plan, copy.rows(), copy.holding, context);
    if (plan.kind().ignoresUnmatchedLeft()) {
      plan.feedback()
          .forEach(condition -> KeySummary.publish(condition, plan, side.rows, side.index));
    }
    context.profile().addTimeSince(start);
    return side;
  }

  /** The number of rows, which is also the position of an outer join's row of NULLs. */
  int size() {
    return rows.size();
  }

  RowIndex index() {
    return index;
  }

  /** For IN: the rows whose first key is NULL, by their other keys. */
  synchronized RowIndex nullsByLaterKeys() {
    if (nullsByLaterKeys == null) {
      nullsByLaterKeys = newIndex(laterKeys(), firstKey()::isNull);
    }
    return nullsByLaterKeys;
  }

  /** For IN: every row, by the keys after the first. */
  synchronized RowIndex allByLaterKeys() {
    if (allByLaterKeys == null) {
      allByLaterKeys = newIndex(laterKeys(), row -> true);
    }
    return allByLaterKeys;
  }

  Vector firstKey() {
    return rows.column(plan.keys().get(0).right());
  }

  /** Whether some of the result depends on which of these rows found a match. */
  boolean tracksMatches() {
    return switch (plan.kind()) {
      case RIGHT, FULL, RIGHT_SEMI, RIGHT_ANTI -> true;
      default -> false;
    };
  }

  boolean[] matched() {
    return matched;
  }

  int width() {
    return rows.columns().size();
  }

  /**
   * Text of a small table becomes a dictionary, so that later operators work on each value once.
   */
  Vector take(int column, int[] positions, int count) {
    Vector values = rows.column(column);
    return values instanceof BytesVector && values.size() <= Batch.MAX_ROWS
        ? new DictionaryVector(values, Arrays.copyOf(positions, count), count)
        : values.take(positions, count);
  }

  /** The rows of the result that are known only once every left row has been seen. */
  BatchReader tail() {
    boolean wanted = plan.kind() == JoinKind.RIGHT_SEMI;
    int[] positions =
        IntStream.range(0, matched.length).filter(row -> matched[row] == wanted).toArray();
    boolean outer = plan.kind() == JoinKind.RIGHT || plan.kind() == JoinKind.FULL;
    List<DataType> padding = outer ? plan.left().types() : List.of();
    SliceReader.Rows slices =
        (first, count) -> {
          List<Vector> columns = new ArrayList<>();
          padding.forEach(type -> columns.add(ConstantVector.of(type, null, count)));
          columns.addAll(
              rows.take(Arrays.copyOfRange(positions, first, first + count), count).columns());
          return new Batch(columns, count);
        };
    return new SliceReader(slices, 0, positions.length, () -> {});
  }

  synchronized void release() {
    holding.resize(0);
    indexes.forEach(RowIndex::release);
  }

  private List<JoinKey> laterKeys() {
    return plan.keys().subList(1, plan.keys().size());
  }

  private RowIndex newIndex(List<JoinKey> keys, IntPredicate included) {
    RowIndex made = new RowIndex(rows, plan.right().types(), keys, included, context);
    indexes.add(made);
    return made;
  }

  static int grow(int size, int more) {
    if (size > RowIndex.MAX_ROWS - more) {
      throw new InlayException(
          ErrorCode.LIMIT_EXCEEDED, "Both sides of a join have too many rows to hold in memory");
    }
    return size + more;
  }

  /** The rows that have been read so far. */
  private static final class Copy {
    private final List<VectorBuilder> columns = new ArrayList<>();
    private final MemoryAccount.Holding holding;
    private final OperatorContext context;
    private int size;

    Copy(Plan.Join plan, OperatorContext context) {
      this.context = context;
      this.holding = context.memory().newSpillingHolding(RowIndex.PURPOSE);
      plan.right().types().forEach(type -> columns.add(VectorBuilder.of(type)));
    }

    /** Returns whether the input ended before the rows grew too large. */
    boolean fill(BatchReader input, LongPredicate tooLarge) {
      for (Batch batch = input.next(); batch != null; batch = input.next()) {
        long start = System.nanoTime();
        size = grow(size, batch.size());
        for (int column = 0; column < columns.size(); column++) {
          columns.get(column).appendAll(batch.column(column));
        }
        long bytes = rows().retainedBytes() + (long) INDEX_BYTES_PER_ROW * size;
        holding.resize(bytes);
        context.profile().addTimeSince(start);
        if (tooLarge.test(bytes)) {
          return false;
        }
      }
      return true;
    }

    void moveTo(Consumer<Batch> target) {
      SliceReader.of(rows()).drain(target);
      columns.clear();
      holding.resize(0);
    }

    Batch rows() {
      return new Batch(columns.stream().map(VectorBuilder::build).toList(), size);
    }
  }
}
