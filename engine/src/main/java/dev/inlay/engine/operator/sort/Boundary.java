package dev.inlay.engine.operator.sort;

import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place in an order, given by the keys of one row, that other rows are compared with. */
final class Boundary {
  private final List<SortKey> keys;
  private final List<@Nullable Object> values = new ArrayList<>();

  Boundary(List<SortKey> keys, Batch batch, int row) {
    this.keys = keys;
    keys.forEach(key -> values.add(batch.column(key.column()).get(row)));
  }

  @Nullable Object firstKey() {
    return values.get(0);
  }

  /** Negative if a row sorts before the other, and zero if they tie. Text is not copied. */
  static int compareRows(List<SortKey> keys, Batch batch, int row, Batch other, int otherRow) {
    int order = 0;
    for (int i = 0; i < keys.size() && order == 0; i++) {
      SortKey key = keys.get(i);
      Vector left = batch.column(key.column());
      Vector right = other.column(key.column());
      if (left instanceof BytesVector text
          && right instanceof BytesVector otherText
          && !left.isNull(row)
          && !right.isNull(otherRow)) {
        order =
            (key.descending() ? -1 : 1)
                * Arrays.compareUnsigned(
                    text.data(),
                    text.starts()[row],
                    text.ends()[row],
                    otherText.data(),
                    otherText.starts()[otherRow],
                    otherText.ends()[otherRow]);
      } else {
        order = compare(key, left.get(row), right.get(otherRow));
      }
    }
    return order;
  }

  /** The rows that sort strictly before this. A key is read only where the keys before it tie. */
  Batch rowsBefore(Batch batch) {
    int[] orders = new int[batch.size()];
    int[] tied = new int[batch.size()];
    int tiedCount = batch.size();
    int[] before = new int[batch.size()];
    int beforeCount = 0;
    for (int key = 0; key < keys.size() && tiedCount > 0; key++) {
      Vector column = batch.column(keys.get(key).column());
      compareAll(
          keys.get(key),
          (key == 0 ? column : column.take(tied, tiedCount)).flatten(),
          values.get(key),
          orders);
      int compared = tiedCount;
      tiedCount = 0;
      for (int i = 0; i < compared; i++) {
        if (orders[i] < 0) {
          before[beforeCount++] = key == 0 ? i : tied[i];
        } else if (orders[i] == 0) {
          tied[tiedCount++] = key == 0 ? i : tied[i];
        }
      }
    }
    return beforeCount == batch.size() ? batch : batch.take(before, beforeCount);
  }

  private static void compareAll(SortKey key, Vector flat, @Nullable Object bound, int[] orders) {
    int sign = key.descending() ? -1 : 1;
    boolean[] nulls = null;
    if (flat instanceof LongVector longs && bound instanceof Long boxed) {
      long limit = boxed;
      for (int row = 0; row < longs.size(); row++) {
        orders[row] = sign * Long.compare(longs.values()[row], limit);
      }
      nulls = longs.nulls();
    } else if (flat instanceof DoubleVector doubles && bound instanceof Double boxed) {
      long limit = Values.orderKey(boxed);
      for (int row = 0; row < doubles.size(); row++) {
        orders[row] = sign * Long.compare(Values.orderKey(doubles.values()[row]), limit);
      }
      nulls = doubles.nulls();
    } else if (flat instanceof BytesVector bytes && bound instanceof Bytes limit) {
      for (int row = 0; row < bytes.size(); row++) {
        orders[row] =
            sign
                * Arrays.compareUnsigned(
                    bytes.data(),
                    bytes.starts()[row],
                    bytes.ends()[row],
                    limit.array(),
                    0,
                    limit.length());
      }
      nulls = bytes.nulls();
    } else {
      for (int row = 0; row < flat.size(); row++) {
        orders[row] = compare(key, flat.get(row), bound);
      }
    }
    if (nulls != null) {
      int nullOrder = compare(key, null, bound);
      for (int row = 0; row < flat.size(); row++) {
        orders[row] = nulls[row] ? nullOrder : orders[row];
      }
    }
  }

  private static int compare(SortKey key, @Nullable Object left, @Nullable Object right) {
    boolean reversed = (left == null || right == null) ? key.nullsFirst() : key.descending();
    return reversed ? Values.compare(right, left) : Values.compare(left, right);
  }
}
