package dev.inlay.connector.feather;

import dev.inlay.connector.feather.Layout.Kind;
import dev.inlay.connector.feather.Layout.Opener;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.lake.bytes.Malformed;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** A type without parts. It gets the SQL type that it would have after a trip through Parquet. */
record Scalar(DataType type, Kind kind, Opener opener) {
  static final Scalar NULL =
      new Scalar(
          SimpleType.NULL,
          Kind.NULL,
          array -> (rows, nulls) -> ConstantVector.of(SimpleType.NULL, null, rows.length));

  private static final int UUID_BYTES = 16;
  private static final int NANOS = 9;

  static Scalar of(SchemaField field) {
    int id = field.stored().typeType();
    return switch (id) {
      case Type.Null -> NULL;
      case Type.Bool -> fixed(SimpleType.BOOLEAN, Numbers::booleans);
      case Type.Int -> integer(Integers.of(field.type(new Int())));
      case Type.FloatingPoint -> floating(field.type(new FloatingPoint()).precision());
      case Type.Decimal -> decimal(field.type(new Decimal()));
      case Type.Date ->
          fixed(
              SimpleType.DATE,
              field.type(new Date()).unit() == DateUnit.DAY
                  ? Numbers.integers(Integers.INT32)
                  : Times::daysOfMillis);
      case Type.Time -> time(field.type(new Time()));
      case Type.Timestamp -> timestamp(field.type(new Timestamp()));
      case Type.Duration -> integer(Integers.INT64);
      case Type.Interval -> interval(field.type(new Interval()).unit());
      case Type.Utf8 -> variable(SimpleType.VARCHAR, Integers.INT32);
      case Type.LargeUtf8 -> variable(SimpleType.VARCHAR, Integers.INT64);
      case Type.Binary -> variable(SimpleType.VARBINARY, Integers.INT32);
      case Type.LargeBinary -> variable(SimpleType.VARBINARY, Integers.INT64);
      case Type.Utf8View -> new Scalar(SimpleType.VARCHAR, Kind.VIEW, Views::new);
      case Type.BinaryView -> new Scalar(SimpleType.VARBINARY, Kind.VIEW, Views::new);
      case Type.FixedSizeBinary -> {
        int width = field.type(new FixedSizeBinary()).byteWidth();
        boolean uuid = width == UUID_BYTES && field.isExtension("arrow.uuid");
        yield fixed(uuid ? SimpleType.UUID : SimpleType.VARBINARY, Binaries.ofWidth(width));
      }
      case Type.NONE -> throw new Malformed("a column has no type");
      default ->
          throw new InlayException(
              ErrorCode.UNSUPPORTED,
              "column " + field.name() + " has Arrow's type " + id + ", which Inlay does not know");
    };
  }

  private static Scalar fixed(DataType type, Opener opener) {
    return new Scalar(type, Kind.FIXED, opener);
  }

  private static Scalar variable(DataType type, Integers offsets) {
    return new Scalar(type, Kind.VARIABLE, Binaries.withOffsets(offsets));
  }

  private static Scalar integer(Integers stored) {
    return switch (stored.bytes() * (stored.signed() ? 1 : 2)) {
      case Byte.BYTES -> fixed(SimpleType.TINYINT, Numbers.integers(stored));
      case Short.BYTES -> fixed(SimpleType.SMALLINT, Numbers.integers(stored));
      case Integer.BYTES -> fixed(SimpleType.INTEGER, Numbers.integers(stored));
      case Long.BYTES -> fixed(SimpleType.BIGINT, Numbers.integers(stored));
      default -> fixed(new DecimalType(20, 0), Numbers::unsignedLongs);
    };
  }

  private static Scalar floating(short precision) {
    return switch (precision) {
      case Precision.HALF -> fixed(SimpleType.REAL, Numbers.floating(Short.BYTES));
      case Precision.SINGLE -> fixed(SimpleType.REAL, Numbers.floating(Float.BYTES));
      case Precision.DOUBLE -> fixed(SimpleType.DOUBLE, Numbers.floating(Double.BYTES));
      default -> throw new Malformed("a floating-point type has no known width");
    };
  }

  /** A negative scale stands for zeros before the point. */
  private static Scalar decimal(Decimal decimal) {
    int bits = decimal.bitWidth();
    long scale = decimal.scale();
    long precision = Math.max(decimal.precision() - Math.min(scale, 0), scale);
    Malformed.require(
        decimal.precision() > 0
            && precision <= DecimalType.MAX_PRECISION
            && List.of(32, 64, 128, 256).contains(bits),
        "a decimal type makes no sense");
    Opener unscaled =
        bits <= Long.SIZE
            ? Numbers.integers(new Integers(bits / Byte.SIZE, true))
            : Numbers.longDecimals(bits / Byte.SIZE);
    return fixed(
        new DecimalType((int) precision, (int) Math.max(scale, 0)),
        Numbers.shifted(unscaled, (int) Math.max(-scale, 0)));
  }

  private static Scalar time(Time time) {
    int digits = digits(time.unit());
    Integers stored = digits <= 3 ? Integers.INT32 : Integers.INT64;
    Malformed.require(
        time.bitWidth() == stored.bytes() * Byte.SIZE, "a time's width does not suit its unit");
    long most = Long.MAX_VALUE / BigInteger.TEN.pow(NANOS - digits).longValueExact();
    return fixed(SimpleType.TIME, Numbers.shifted(Times.within(stored, most), NANOS - digits));
  }

  private static Scalar timestamp(Timestamp timestamp) {
    int digits = digits(timestamp.unit());
    ByteBuffer zone = timestamp.timezoneAsByteBuffer();
    TimestampType type = TimestampType.of(digits, zone != null && zone.hasRemaining());
    // Seconds could reach past the calendar. They get the range of milliseconds.
    Opener counts =
        digits == 0
            ? Times.within(Integers.INT64, Long.MAX_VALUE / 1000)
            : Numbers.integers(Integers.INT64);
    return fixed(type, Numbers.shifted(counts, type.precision() - digits));
  }

  private static Scalar interval(short unit) {
    return switch (unit) {
      case IntervalUnit.YEAR_MONTH ->
          fixed(SimpleType.INTERVAL_MONTHS, Numbers.integers(Integers.INT32));
      case IntervalUnit.DAY_TIME -> fixed(SimpleType.INTERVAL, Times::daysAndMillis);
      case IntervalUnit.MONTH_DAY_NANO -> fixed(SimpleType.INTERVAL, Times::monthsDaysAndNanos);
      default -> throw new Malformed("an interval has no known unit");
    };
  }

  /** The digits of a second that a unit keeps. */
  private static int digits(short unit) {
    Malformed.require(
        unit >= TimeUnit.SECOND && unit <= TimeUnit.NANOSECOND, "a time has no known unit");
    return 3 * unit;
  }
}
