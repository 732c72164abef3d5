package dev.inlay.engine.aggregate.builtin;

import dev.inlay.engine.aggregate.Accumulator;
import dev.inlay.engine.aggregate.AggregateFunction;
import dev.inlay.engine.aggregate.OrderStatistic;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.ValueSize;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps every row, for the aggregates that need all of a group at once. */
final class Collecting implements Accumulator {
  /** Computes a boxed result from a group's rows, of which there is at least one. */
  @FunctionalInterface
  interface Summary {
    @Nullable Object of(Batch rows);
  }

  /** What a summary may need for each row, besides copies of it: a box, and a node or a slot. */
  private static final int BOXED_BYTES = 64;

  private final DataType resultType;
  private final Summary summary;
  private final List<VectorBuilder> columns;

  // The rows of a group form a chain, from its latest back to its first.
  private int[] latest = {};
  private int[] sizes = {};
  private int[] previous = {};
  private int rows;
  private int largest;

  private Collecting(List<DataType> arguments, DataType resultType, Summary summary) {
    this.resultType = resultType;
    this.summary = summary;
    this.columns = arguments.stream().map(VectorBuilder::of).toList();
  }

  static AggregateFunction function(
      String name, List<DataType> arguments, DataType resultType, Summary summary) {
    return new AggregateFunction(
        name, resultType, () -> new Collecting(arguments, resultType, summary));
  }

  @Override
  public void resize(int groups) {
    latest = Arrays.copyOf(latest, groups);
    sizes = Arrays.copyOf(sizes, groups);
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    for (int i = 0; i < columns.size(); i++) {
      if (arguments.column(i) instanceof ConstantVector constant) {
        // Such as a separator, which is copied for every row before the budget hears of it.
        ValueSize.checkTogether(constant.retainedBytes() * constant.size());
      }
      columns.get(i).appendAll(arguments.column(i));
    }
    if (arguments.size() > previous.length - rows) {
      previous =
          Arrays.copyOf(
              previous, Math.max(Math.addExact(rows, arguments.size()), rows + (rows >> 1)));
    }
    for (int row = 0; row < arguments.size(); row++) {
      previous[rows] = latest[groups[row]];
      latest[groups[row]] = rows++;
      largest = Math.max(largest, ++sizes[groups[row]]);
    }
  }

  @Override
  public void merge(Accumulator source, int[] from, int[] into, int count) {
    Collecting other = (Collecting) source;
    for (int i = 0; i < count; i++) {
      if (other.sizes[from[i]] > 0) {
        addAll(into[i], other.rowsOf(from[i]));
      }
    }
  }

  @Override
  public Vector results(int first, int count) {
    VectorBuilder results = VectorBuilder.of(resultType);
    for (int group = first; group < first + count; group++) {
      results.appendValue(sizes[group] == 0 ? null : summary.of(rowsOf(group)));
    }
    return results.build();
  }

  @Override
  public @Nullable OrderStatistic orderStatistic() {
    return summary instanceof OrderStatistic statistic ? statistic : null;
  }

  /** Includes what it takes to compute the result of the largest group. */
  @Override
  public long retainedBytes() {
    Batch stored = stored();
    long bytes = stored.retainedBytes();
    boolean boxes =
        orderStatistic() == null
            || !(stored.column(0) instanceof LongVector
                || stored.column(0) instanceof DoubleVector);
    long work = largest * (2 * bytes / Math.max(1, previous.length) + (boxes ? BOXED_BYTES : 0));
    return Integer.BYTES * (2L * sizes.length + previous.length) + bytes + work;
  }

  private Batch stored() {
    return new Batch(columns.stream().map(VectorBuilder::build).toList(), rows);
  }

  /** In the order in which they came. */
  private Batch rowsOf(int group) {
    int[] positions = new int[sizes[group]];
    int at = latest[group];
    for (int i = positions.length - 1; i >= 0; i--) {
      positions[i] = at;
      at = previous[at];
    }
    return stored().take(positions, positions.length);
  }
}
