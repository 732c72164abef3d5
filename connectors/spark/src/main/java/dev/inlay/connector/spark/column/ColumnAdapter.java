package dev.inlay.connector.spark.column;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.ValueText;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.WideVector;
import dev.inlay.lake.format.Scaling;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Hands Spark the vectors of one column. It converts only what Spark holds in another form. */
public final class ColumnAdapter {
  private final String name;
  private final DataType type;
  private final SparkTypes types;
  private final org.apache.spark.sql.types.DataType shown;
  private final List<ColumnAdapter> parts = new ArrayList<>();

  public ColumnAdapter(String name, DataType type, SparkTypes types) {
    this.name = name;
    this.type = type;
    this.types = types;
    this.shown = types.of(type);
    if (type instanceof StructType struct) {
      for (Field field : struct.fields()) {
        parts.add(new ColumnAdapter(name + "." + field.name(), field.type(), types));
      }
    } else if (type instanceof ListType list) {
      parts.add(new ColumnAdapter(name, list.element(), types));
    } else if (type instanceof MapType map) {
      parts.add(new ColumnAdapter(name, map.entry(), types));
    }
  }

  public static ColumnarBatch adapt(List<ColumnAdapter> columns, Batch batch) {
    return new ColumnarBatch(adapt(columns, batch.columns()), batch.size());
  }

  private static ColumnVector[] adapt(List<ColumnAdapter> columns, List<Vector> vectors) {
    ColumnVector[] adapted = new ColumnVector[columns.size()];
    Arrays.setAll(adapted, i -> columns.get(i).adapt(vectors.get(i)));
    return adapted;
  }

  /** Flattening a dictionary of text copies positions, and no text. */
  private ColumnVector adapt(Vector vector) {
    Vector flat = types.isSpelledOut(type) ? spellOut(vector) : vector.flatten();
    if (flat instanceof BytesVector strings) {
      return new Columns.Strings(shown, strings);
    }
    if (flat instanceof DoubleVector doubles) {
      return new Columns.Doubles(shown, doubles);
    }
    if (flat instanceof ListVector lists) {
      return new Columns.Lists(shown, lists, parts.get(0).adapt(lists.elements()));
    }
    if (flat instanceof StructVector structs) {
      return new Columns.Structs(shown, structs, adapt(parts, structs.fields()));
    }
    if (flat instanceof WideVector wide && type instanceof DecimalType) {
      return new Columns.WideDecimals(shown, wide);
    }
    return new Columns.Longs(shown, inRange(Nanoseconds.areIn(type) ? toMicros(flat) : flat, flat));
  }

  private Vector spellOut(Vector vector) {
    List<@Nullable Object> texts = new ArrayList<>(vector.size());
    for (int row = 0; row < vector.size(); row++) {
      texts.add(vector.isNull(row) ? null : Bytes.utf8(text(vector, row)));
    }
    return Vector.of(SimpleType.VARCHAR, texts);
  }

  private Vector toMicros(Vector nanos) {
    if (types.nanoseconds() == Nanoseconds.FAIL) {
      for (int row = 0; row < nanos.size(); row++) {
        if (!nanos.isNull(row) && hasFinerDigits(nanos, row)) {
          throw unfit(
              nanos,
              row,
              "Spark's timestamps count microseconds. Set the option nanoseconds to truncate or text");
        }
      }
    }
    return Scaling.divideDown(nanos, Nanoseconds.PER_MICROSECOND);
  }

  private static boolean hasFinerDigits(Vector nanos, int row) {
    return nanos instanceof LongVector longs
        ? longs.values()[row] % Nanoseconds.PER_MICROSECOND != 0
        : Scaling.divideExactly(
                requireNonNull(nanos.get(row)), BigInteger.valueOf(Nanoseconds.PER_MICROSECOND))
            == null;
  }

  /** Spark holds days and months in an int, and every other count in a long. */
  private LongVector inRange(Vector counts, Vector original) {
    int bits =
        type == SimpleType.DATE || type == SimpleType.INTERVAL_MONTHS ? Integer.SIZE : Long.SIZE;
    if (bits < Long.SIZE || counts instanceof WideVector) {
      for (int row = 0; row < counts.size(); row++) {
        if (!counts.isNull(row) && !fits(counts, row, bits)) {
          throw unfit(original, row, "that is beyond the range of Spark's " + shown.sql());
        }
      }
    }
    return (LongVector) (counts instanceof WideVector wide ? wide.narrow() : counts);
  }

  private static boolean fits(Vector counts, int row, int bits) {
    return counts instanceof LongVector longs
        ? longs.values()[row] == (int) longs.values()[row]
        : Values.toBigInteger(requireNonNull(counts.get(row))).bitLength() < bits;
  }

  private InlayException unfit(Vector vector, int row, String why) {
    return new InlayException(
        ErrorCode.OVERFLOW,
        "Column %s has the value %s, but %s".formatted(name, text(vector, row), why));
  }

  private String text(Vector vector, int row) {
    return ValueText.format(requireNonNull(vector.get(row)), type, ZoneOffset.UTC);
  }
}
