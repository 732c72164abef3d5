package dev.inlay.lake.parquet.column;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import dev.inlay.engine.vector.WideVector;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reshapes decoded values: makes room for NULLs, joins the pieces from several pages, copies text.
 */
final class Vectors {
  private Vectors() {}

  /** Returns decoded values, unless one is too long. */
  static Vector withinLimit(Vector stored) {
    if (stored instanceof BytesVector bytes && bytes.data().length > Limit.VALUE_SIZE.most()) {
      for (int row = 0; row < bytes.size(); row++) {
        Limit.VALUE_SIZE.check(bytes.length(row), "a value");
      }
    }
    return stored;
  }

  /** Gives each row that is not flagged the next of some values, and the others any value. */
  static Vector spread(Vector dense, boolean[] nulls) {
    int size = nulls.length;
    int[] positions = new int[size];
    int next = 0;
    int last = Math.max(0, dense.size() - 1);
    for (int row = 0; row < size; row++) {
      positions[row] = Math.min(next, last);
      next += nulls[row] ? 0 : 1;
    }
    return (dense.size() == 0 ? placeholder(dense) : dense).take(positions, size);
  }

  /** Makes the flagged rows NULL, in a flat vector that nothing else refers to. */
  static Vector blank(Vector flat, boolean[] nulls) {
    int size = nulls.length;
    if (flat instanceof LongVector longs) {
      return new LongVector(longs.values(), nulls, size);
    }
    if (flat instanceof DoubleVector doubles) {
      return new DoubleVector(doubles.values(), nulls, size);
    }
    if (flat instanceof BytesVector bytes) {
      return new BytesVector(bytes.data(), bytes.starts(), bytes.ends(), nulls, size);
    }
    @Nullable BigInteger[] values = ((WideVector) flat).values();
    for (int row = 0; row < size; row++) {
      values[row] = nulls[row] ? null : values[row];
    }
    return flat;
  }

  /** Likewise for ids, giving flagged rows the last entry of {@code withNull}. */
  static Vector blankIds(DictionaryVector coded, boolean[] nulls, Vector withNull) {
    int[] ids = coded.ids();
    int nullId = withNull.size() - 1;
    for (int row = 0; row < nulls.length; row++) {
      ids[row] = Math.max(ids[row], nullId * (nulls[row] ? 1 : 0));
    }
    return new DictionaryVector(withNull, ids, nulls.length);
  }

  /** One value of the same form, for NULL rows to stand on. */
  private static Vector placeholder(Vector empty) {
    if (empty instanceof BytesVector) {
      return new BytesVector(new byte[0], new int[1], new int[1], null, 1);
    }
    return empty instanceof DoubleVector
        ? new DoubleVector(new double[1], null, 1)
        : new LongVector(new long[1], null, 1);
  }

  static Vector concat(List<Vector> parts, DataType type) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    if (!parts.isEmpty()
        && parts.get(0) instanceof DictionaryVector first
        && parts.stream().allMatch(part -> sharesDictionary(part, first))) {
      int[] ids = new int[parts.stream().mapToInt(Vector::size).sum()];
      int at = 0;
      for (Vector part : parts) {
        System.arraycopy(((DictionaryVector) part).ids(), 0, ids, at, part.size());
        at += part.size();
      }
      return new DictionaryVector(first.dictionary(), ids, ids.length);
    }
    VectorBuilder builder = VectorBuilder.of(type);
    parts.forEach(builder::appendAll);
    return builder.build();
  }

  @SuppressWarnings("ReferenceEquality") // Ids mean the same only in the very same dictionary.
  private static boolean sharesDictionary(Vector part, DictionaryVector first) {
    return part instanceof DictionaryVector coded && coded.dictionary() == first.dictionary();
  }

  /** Copies values that lie in rising order in a page into an array of their own. */
  static Vector copy(BytesVector borrowed) {
    int size = borrowed.size();
    int[] starts = new int[size];
    int[] ends = new int[size];
    long used = 0;
    for (int row = 0; row < size; row++) {
      used += borrowed.isNull(row) ? 0 : borrowed.length(row);
    }
    int from = size == 0 ? 0 : borrowed.starts()[0];
    int to = size == 0 ? 0 : borrowed.ends()[size - 1];
    if (to - from <= 2 * (used + (long) Integer.BYTES * size)) {
      // Most of the stretch is wanted, so one copy beats a copy for each value.
      for (int row = 0; row < size; row++) {
        starts[row] = borrowed.starts()[row] - from;
        ends[row] = borrowed.ends()[row] - from;
      }
      return new BytesVector(
          Arrays.copyOfRange(borrowed.data(), from, to), starts, ends, borrowed.nulls(), size);
    }
    byte[] data = new byte[(int) used];
    int at = 0;
    for (int row = 0; row < size; row++) {
      int length = borrowed.isNull(row) ? 0 : borrowed.length(row);
      System.arraycopy(borrowed.data(), borrowed.starts()[row], data, at, length);
      starts[row] = at;
      at += length;
      ends[row] = at;
    }
    return new BytesVector(data, starts, ends, borrowed.nulls(), size);
  }
}
