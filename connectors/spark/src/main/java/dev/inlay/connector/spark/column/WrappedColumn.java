package dev.inlay.connector.spark.column;

import dev.inlay.engine.vector.Vector;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A flat vector as Spark reads it. Spark calls only the getters that suit the type. */
abstract class WrappedColumn extends ColumnVector {
  private final boolean @Nullable [] nulls;
  private final int size;

  WrappedColumn(org.apache.spark.sql.types.DataType type, Vector flat) {
    super(type);
    this.nulls = flat.nulls();
    this.size = flat.size();
  }

  @Override
  public final boolean isNullAt(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public final boolean hasNull() {
    return nulls != null && numNulls() > 0;
  }

  @Override
  public final int numNulls() {
    return (int) IntStream.range(0, size).filter(this::isNullAt).count();
  }

  /** Vectors never change, and hold only the heap. */
  @Override
  public final void close() {}

  @Override
  public boolean getBoolean(int row) {
    return getLong(row) != 0;
  }

  @Override
  public byte getByte(int row) {
    return (byte) getLong(row);
  }

  @Override
  public short getShort(int row) {
    return (short) getLong(row);
  }

  @Override
  public int getInt(int row) {
    return (int) getLong(row);
  }

  @Override
  public float getFloat(int row) {
    return (float) getDouble(row);
  }

  @Override
  public long getLong(int row) {
    throw unsuitable();
  }

  @Override
  public double getDouble(int row) {
    throw unsuitable();
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    throw unsuitable();
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    throw unsuitable();
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    throw unsuitable();
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    throw unsuitable();
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    throw unsuitable();
  }

  @Override
  public ColumnVector getChild(int position) {
    throw unsuitable();
  }

  private UnsupportedOperationException unsuitable() {
    return new UnsupportedOperationException("Not for a column of " + dataType());
  }
}
