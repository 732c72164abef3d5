package dev.inlay.connector.spark.column;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A wrapper for each kind of flat vector. None copies an array. */
final class Columns {
  private Columns() {}

  static final class Longs extends WrappedColumn {
    private final long[] values;

    Longs(org.apache.spark.sql.types.DataType type, LongVector vector) {
      super(type, vector);
      this.values = vector.values();
    }

    @Override
    public long getLong(int row) {
      return values[row];
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
      if (isNullAt(row)) {
        return null;
      }
      return precision <= Decimal.MAX_LONG_DIGITS()
          ? Decimal.createUnsafe(values[row], precision, scale)
          : Decimal.apply(values[row], precision, scale);
    }
  }

  static final class WideDecimals extends WrappedColumn {
    private final WideVector vector;

    WideDecimals(org.apache.spark.sql.types.DataType type, WideVector vector) {
      super(type, vector);
      this.vector = vector;
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
      BigInteger unscaled = vector.values()[row];
      return unscaled == null
          ? null
          : Decimal.apply(new BigDecimal(unscaled, scale), precision, scale);
    }
  }

  static final class Doubles extends WrappedColumn {
    private final double[] values;

    Doubles(org.apache.spark.sql.types.DataType type, DoubleVector vector) {
      super(type, vector);
      this.values = vector.values();
    }

    @Override
    public double getDouble(int row) {
      return values[row];
    }
  }

  static final class Strings extends WrappedColumn {
    private final BytesVector vector;

    Strings(org.apache.spark.sql.types.DataType type, BytesVector vector) {
      super(type, vector);
      this.vector = vector;
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
      return isNullAt(row)
          ? null
          : UTF8String.fromBytes(vector.data(), vector.starts()[row], vector.length(row));
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
      Bytes value = vector.get(row);
      return value == null ? null : value.array();
    }
  }

  /** Lists, or maps whose elements are their entries. */
  static final class Lists extends WrappedColumn {
    private final ListVector vector;
    private final ColumnVector elements;

    Lists(org.apache.spark.sql.types.DataType type, ListVector vector, ColumnVector elements) {
      super(type, vector);
      this.vector = vector;
      this.elements = elements;
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
      return isNullAt(row)
          ? null
          : new ColumnarArray(elements, vector.offsets()[row], vector.length(row));
    }

    @Override
    public @Nullable ColumnarMap getMap(int row) {
      return isNullAt(row)
          ? null
          : new ColumnarMap(
              elements.getChild(0),
              elements.getChild(1),
              vector.offsets()[row],
              vector.length(row));
    }
  }

  static final class Structs extends WrappedColumn {
    private final ColumnVector[] fields;

    Structs(org.apache.spark.sql.types.DataType type, StructVector vector, ColumnVector[] fields) {
      super(type, vector);
      this.fields = fields;
    }

    @Override
    public ColumnVector getChild(int position) {
      return fields[position];
    }
  }
}
