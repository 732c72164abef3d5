package dev.inlay.jdbc.result;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.jdbc.type.LegacyTimes;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.ZoneId;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of the current batch. How to read is chosen once a batch, so that the common
 * types go from their array to the caller with no box in between.
 */
final class ColumnCursor {
  /** A dictionary gets a cache only once it has served a row for this many of its entries. */
  private static final int ENTRIES_PER_ROW = 16;

  private enum Access {
    INTEGER,
    BIGINT,
    DOUBLE,
    TEXT,
    DECIMAL,
    DATE,
    TIMESTAMP,
    BOXED
  }

  private static final long[] NO_LONGS = {};
  private static final Vector NO_VALUES = new LongVector(NO_LONGS, null, 0);

  private final DataType type;
  private final ZoneId zone;
  private final TimeZone jvmZone;
  private final Access usualAccess;

  private Access access = Access.BOXED;
  private Vector flat = NO_VALUES;
  private int @Nullable [] ids;
  private long[] longs = NO_LONGS;
  private boolean @Nullable [] nulls;
  private long rowsOfDictionary;
  private @Nullable Object @Nullable [] cache;

  ColumnCursor(DataType type, ZoneId zone, TimeZone jvmZone) {
    this.type = type;
    this.zone = zone;
    this.jvmZone = jvmZone;
    this.usualAccess = accessFor(type);
  }

  void load(Vector vector) {
    if (vector instanceof DictionaryVector encoded) {
      load(encoded.dictionary(), encoded.ids(), vector.size());
    } else if (vector instanceof ConstantVector constant) {
      load(constant.value(), new int[vector.size()], vector.size());
    } else {
      load(vector, null, vector.size());
    }
  }

  boolean isNull(int row) {
    return isNullAt(position(row));
  }

  /** Whether {@link #getLong} applies. */
  boolean holdsIntegers() {
    return access == Access.INTEGER || access == Access.BIGINT;
  }

  long getLong(int row) {
    return longs[position(row)];
  }

  /** Whether {@link #getDouble} applies. */
  boolean holdsDoubles() {
    return flat instanceof DoubleVector;
  }

  double getDouble(int row) {
    return ((DoubleVector) flat).values()[position(row)];
  }

  /** Whether {@link #getObject} gives this class, so that no conversion is needed. */
  boolean gives(Class<?> target) {
    return (access == Access.TEXT && target == String.class)
        || (access == Access.DECIMAL && target == BigDecimal.class);
  }

  @Nullable Object getObject(int row) {
    int position = position(row);
    if (cache == null) {
      return objectAt(position);
    }
    if (cache[position] == null) {
      cache[position] = objectAt(position);
    }
    return cache[position];
  }

  /** A row that is not NULL. */
  Cell getCell(int row) {
    return new Cell(requireNonNull(flat.get(position(row))), type, zone);
  }

  @SuppressWarnings("ReferenceEquality") // A dictionary lasts as long as batches share the object.
  private void load(Vector values, int @Nullable [] positions, int rows) {
    if (values != flat) {
      flat = values;
      cache = null;
      rowsOfDictionary = 0;
      access = usualAccess;
      if (values instanceof LongVector exact) {
        longs = exact.values();
        nulls = exact.nulls();
      } else if (values instanceof DoubleVector floating) {
        nulls = floating.nulls();
      } else if (values instanceof BytesVector bytes) {
        nulls = bytes.nulls();
      } else {
        access = Access.BOXED;
      }
    }
    ids = positions;
    // Only immutable objects can be shared among rows.
    if (positions != null && cache == null && (access == Access.TEXT || access == Access.DECIMAL)) {
      rowsOfDictionary += rows;
      if (rowsOfDictionary * ENTRIES_PER_ROW >= values.size()) {
        cache = new Object[values.size()];
      }
    }
  }

  private int position(int row) {
    return ids == null ? row : ids[row];
  }

  private boolean isNullAt(int position) {
    return access == Access.BOXED ? flat.isNull(position) : nulls != null && nulls[position];
  }

  private @Nullable Object objectAt(int position) {
    if (isNullAt(position)) {
      return null;
    }
    Object value =
        switch (access) {
          case INTEGER -> Integer.valueOf((int) longs[position]);
          case BIGINT -> Long.valueOf(longs[position]);
          case DOUBLE -> Double.valueOf(((DoubleVector) flat).values()[position]);
          case TEXT -> ((BytesVector) flat).text(position);
          case DECIMAL -> BigDecimal.valueOf(longs[position], ((DecimalType) type).scale());
          case DATE -> LegacyTimes.toDate(longs[position], jvmZone);
          case TIMESTAMP -> timestamp(longs[position]);
          case BOXED -> null;
        };
    return value != null ? value : JavaValues.of(requireNonNull(flat.get(position)), type, zone);
  }

  private @Nullable Timestamp timestamp(long units) {
    // Each branch divides by a constant, which the compiler turns into a multiplication.
    return type == TimestampType.MICROS
        ? LegacyTimes.toTimestamp(
            Math.floorDiv(units, 1_000_000), Math.floorMod(units, 1_000_000) * 1000, jvmZone)
        : LegacyTimes.toTimestamp(
            Math.floorDiv(units, 1_000_000_000), Math.floorMod(units, 1_000_000_000), jvmZone);
  }

  private static Access accessFor(DataType type) {
    if (type instanceof SimpleType simple) {
      return switch (simple) {
        case TINYINT, SMALLINT, INTEGER -> Access.INTEGER;
        case BIGINT -> Access.BIGINT;
        case DOUBLE -> Access.DOUBLE;
        case VARCHAR -> Access.TEXT;
        case DATE -> Access.DATE;
        default -> Access.BOXED;
      };
    }
    if (type instanceof TimestampType timestamp && !timestamp.zoned()) {
      return Access.TIMESTAMP;
    }
    return type instanceof DecimalType ? Access.DECIMAL : Access.BOXED;
  }
}
