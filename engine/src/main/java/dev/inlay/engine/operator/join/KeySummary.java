package dev.inlay.engine.operator.join;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.plan.JoinKey;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.source.RuntimeCondition;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.Vector;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Describes the values of a join's key on the right, for a scan on the left. */
final class KeySummary {
  /** Beyond this many, asking each row group's bloom filter about each costs more than it saves. */
  private static final int MAX_POINTS = 256;

  private KeySummary() {}

  static void publish(RuntimeCondition condition, Plan.Join plan, Batch right, RowIndex index) {
    JoinKey key = plan.keys().get(condition.key());
    DataType type = plan.right().types().get(key.right());
    if (type.representation() == Representation.LIST
        || type.representation() == Representation.STRUCT) {
      return;
    }
    Vector column = right.column(key.right());
    int[] rows = new int[index.ids().size()];
    int[] members = index.rows();
    Arrays.setAll(rows, id -> members[index.start(id)]);
    int count = KeyBitmap.dropNulls(column, rows, rows.length);
    boolean hasNull = count < rows.length;
    int[] known = hasNull ? Arrays.copyOf(rows, count) : rows;

    List<Range> points = points(column, known);
    if (points != null) {
      condition.publish(ValueSet.of(points, hasNull), null);
      return;
    }
    KeyBitmap bitmap =
        index.ids() instanceof KeyRanks ranks
            ? ranks.bitmap()
            : hasNull ? null : KeyBitmap.of(column, known);
    if (bitmap == null) {
      condition.publish(ValueSet.of(range(column, known)).withNull(hasNull), null);
    } else {
      condition.publish(
          ValueSet.of(Range.closed(bitmap.low(), bitmap.high())),
          new KeySieve(condition.column(), bitmap));
    }
  }

  /** The distinct values, or null if they are many. */
  private static @Nullable List<Range> points(Vector column, int[] rows) {
    Set<Object> values = new HashSet<>();
    for (int row : rows) {
      if (values.add(column.get(row)) && values.size() > MAX_POINTS) {
        return null;
      }
    }
    return values.stream().map(Range::point).toList();
  }

  private static Range range(Vector column, int[] rows) {
    Object low = Objects.requireNonNull(column.get(rows[0]));
    Object high = low;
    for (int row : rows) {
      Object value = Objects.requireNonNull(column.get(row));
      low = Values.compare(value, low) < 0 ? value : low;
      high = Values.compare(value, high) > 0 ? value : high;
    }
    return Range.closed(low, high);
  }
}
