package dev.inlay.engine.operator.join;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.plan.JoinKey;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.source.RuntimeCondition;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Describes the values of a join's key on the right, for a scan on the left. */
final class KeySummary {
  /** Beyond this many, asking each row group's bloom filter about each costs more than it saves. */
  private static final int MAX_POINTS = 256;

  /** A scan finds this many values about as fast as a sieve does. */
  private static final int MAX_POINTS_WITHOUT_SIEVE = 2;

  /** Beyond this many, looking each up in an index costs more than a scan. */
  private static final int MAX_INDEX_KEYS = 50_000;

  private KeySummary() {}

  static void publish(RuntimeCondition condition, Plan.Join plan, Batch right, RowIndex index) {
    JoinKey key = plan.keys().get(condition.key());
    Representation form = plan.right().types().get(key.right()).representation();
    if (form == Representation.LIST || form == Representation.STRUCT) {
      return;
    }
    Vector column = right.column(key.right());
    summarize(condition, column, index);
    if (!condition.values().isPoints()
        && index.ids().size() > MAX_POINTS
        && index.ids().size() <= MAX_INDEX_KEYS) {
      condition.offerKeys(() -> points(column, index));
    }
  }

  private static ValueSet points(Vector column, RowIndex index) {
    int[] rows = rowOfEachKey(index);
    int count = KeyBitmap.dropNulls(column, rows, rows.length);
    return ValueSet.of(
        Arrays.stream(rows, 0, count)
            .mapToObj(row -> Range.point(requireNonNull(column.get(row))))
            .toList(),
        count < rows.length);
  }

  private static int[] rowOfEachKey(RowIndex index) {
    int[] first = new int[index.ids().size()];
    Arrays.setAll(first, id -> index.rows()[index.start(id)]);
    return first;
  }

  private static void summarize(RuntimeCondition condition, Vector column, RowIndex index) {
    KeyBitmap exact = index.ids() instanceof KeyRanks ranks ? ranks.bitmap() : null;
    if (exact != null && index.ids().size() > MAX_POINTS) {
      condition.publish(
          ValueSet.of(Range.closed(exact.low(), exact.high())),
          new KeySieve(condition.column(), exact));
      return;
    }
    int[] rows = rowOfEachKey(index);
    int count = KeyBitmap.dropNulls(column, rows, rows.length);
    boolean hasNull = count < rows.length;
    ValueSet values = ValueSet.of(cover(column, Arrays.copyOf(rows, count)), hasNull);
    boolean few = values.isPoints() && values.ranges().size() <= MAX_POINTS_WITHOUT_SIEVE;
    LongFilter filter = few || hasNull ? null : filter(column, rows);
    condition.publish(values, filter == null ? null : new KeySieve(condition.column(), filter));
  }

  private static @Nullable LongFilter filter(Vector column, int[] rows) {
    KeyBitmap bitmap = KeyBitmap.of(column, rows);
    return bitmap == null
            && column instanceof LongVector longs
            && rows.length <= KeyBloom.MAX_VALUES
        ? new KeyBloom(longs.values(), rows)
        : bitmap;
  }

  /** The distinct values as points or, if they are many, as one range. */
  private static List<Range> cover(Vector column, int[] rows) {
    Set<Object> values = new HashSet<>();
    for (int row : rows) {
      if (values.add(column.get(row)) && values.size() > MAX_POINTS) {
        return List.of(
            column instanceof LongVector longs ? range(longs.values(), rows) : range(column, rows));
      }
    }
    return values.stream().map(Range::point).toList();
  }

  private static Range range(long[] values, int[] rows) {
    LongSummaryStatistics bounds = new LongSummaryStatistics();
    for (int row : rows) {
      bounds.accept(values[row]);
    }
    return Range.closed(bounds.getMin(), bounds.getMax());
  }

  private static Range range(Vector column, int[] rows) {
    Object low = column.get(rows[0]);
    Object high = low;
    for (int row : rows) {
      Object value = column.get(row);
      low = Values.compare(value, low) < 0 ? value : low;
      high = Values.compare(value, high) > 0 ? value : high;
    }
    return Range.closed(low, high);
  }
}
