package dev.inlay.lake.parquet.schema;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.lake.bytes.Malformed;
import java.math.BigInteger;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads a leaf's annotations. The logical type comes first, then the older converted type. One that
 * is unknown, or does not suit the physical type, leaves the physical values as they are. A decimal
 * that makes no sense is an error, since its unscaled values would pass for right ones.
 */
final class Meanings {
  private static final int MILLIS = 3;
  private static final int MICROS = 6;
  private static final int NANOS = 9;
  private static final int UUID_BYTES = 16;

  private Meanings() {}

  static Meaning of(SchemaElement leaf) {
    Meaning meaning = leaf.isSetLogicalType() ? logical(leaf, leaf.getLogicalType()) : null;
    if (meaning == null && leaf.isSetConverted_type()) {
      meaning = converted(leaf, leaf.getConverted_type());
    }
    return meaning == null ? physical(leaf) : meaning;
  }

  private static @Nullable Meaning logical(SchemaElement leaf, LogicalType logical) {
    if (logical.getSetField() == null) {
      return null;
    }
    return switch (logical.getSetField()) {
      case STRING, ENUM, JSON -> text(leaf);
      case DECIMAL ->
          decimal(leaf, logical.getDECIMAL().getPrecision(), logical.getDECIMAL().getScale());
      case DATE -> count(leaf, SimpleType.DATE, 0);
      case TIME -> time(leaf, digits(logical.getTIME().getUnit()));
      case TIMESTAMP ->
          timestamp(
              leaf,
              digits(logical.getTIMESTAMP().getUnit()),
              logical.getTIMESTAMP().isIsAdjustedToUTC());
      case INTEGER ->
          integer(leaf, logical.getINTEGER().getBitWidth(), logical.getINTEGER().isIsSigned());
      case UUID ->
          hasWidth(leaf, UUID_BYTES)
              ? new BytesMeaning(SimpleType.UUID, Meaning.Order.BYTEWISE)
              : null;
      case FLOAT16 -> hasWidth(leaf, Short.BYTES) ? FloatMeaning.HALF : null;
      case UNKNOWN -> new BytesMeaning(SimpleType.NULL, Meaning.Order.UNDEFINED);
      default -> null;
    };
  }

  private static @Nullable Meaning converted(SchemaElement leaf, ConvertedType converted) {
    return switch (converted) {
      case UTF8, ENUM, JSON -> text(leaf);
      case DECIMAL -> decimal(leaf, leaf.getPrecision(), leaf.getScale());
      case DATE -> count(leaf, SimpleType.DATE, 0);
      case TIME_MILLIS -> time(leaf, MILLIS);
      case TIME_MICROS -> time(leaf, MICROS);
      case TIMESTAMP_MILLIS -> timestamp(leaf, MILLIS, true);
      case TIMESTAMP_MICROS -> timestamp(leaf, MICROS, true);
      case INT_8 -> integer(leaf, Byte.SIZE, true);
      case INT_16 -> integer(leaf, Short.SIZE, true);
      case UINT_8 -> integer(leaf, Byte.SIZE, false);
      case UINT_16 -> integer(leaf, Short.SIZE, false);
      case UINT_32 -> integer(leaf, Integer.SIZE, false);
      case UINT_64 -> integer(leaf, Long.SIZE, false);
      default -> null;
    };
  }

  private static Meaning physical(SchemaElement leaf) {
    return switch (leaf.getType()) {
      case BOOLEAN -> new IntegerMeaning(SimpleType.BOOLEAN, 1);
      case INT32 -> new IntegerMeaning(SimpleType.INTEGER, 1);
      case INT64 -> new IntegerMeaning(SimpleType.BIGINT, 1);
      case INT96 -> Int96Meaning.INSTANCE;
      case FLOAT -> FloatMeaning.SINGLE;
      case DOUBLE -> FloatMeaning.DOUBLE;
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
        // Intervals, geometries and annotations yet to come each have an order of their own.
        boolean annotated = leaf.isSetLogicalType() || leaf.isSetConverted_type();
        yield new BytesMeaning(
            SimpleType.VARBINARY, annotated ? Meaning.Order.UNDEFINED : Meaning.Order.BYTEWISE);
      }
    };
  }

  private static @Nullable Meaning text(SchemaElement leaf) {
    return isBinary(leaf) ? new BytesMeaning(SimpleType.VARCHAR, Meaning.Order.BYTEWISE) : null;
  }

  private static @Nullable Meaning decimal(SchemaElement leaf, int precision, int scale) {
    if (scale < 0 || precision < 1 || Math.max(precision, scale) > DecimalType.MAX_PRECISION) {
      throw new Malformed(
          "column " + leaf.getName() + " is a DECIMAL(" + precision + "," + scale + ")");
    }
    DecimalType type = new DecimalType(Math.max(precision, scale), scale);
    if (isBinary(leaf)) {
      return new BinaryDecimalMeaning(
          type, leaf.getType() == Type.BYTE_ARRAY ? 0 : leaf.getType_length());
    }
    return count(leaf, type, 0);
  }

  private static @Nullable Meaning integer(SchemaElement leaf, int bits, boolean signed) {
    if (leaf.getType() == Type.INT64) {
      return signed ? null : new UnsignedMeaning(Long.SIZE);
    }
    if (leaf.getType() != Type.INT32) {
      return null;
    }
    if (bits != Byte.SIZE && bits != Short.SIZE) {
      return signed ? null : new UnsignedMeaning(Integer.SIZE);
    }
    return signed
        ? count(leaf, bits == Byte.SIZE ? SimpleType.TINYINT : SimpleType.SMALLINT, 0)
        : new UnsignedMeaning(bits);
  }

  private static @Nullable Meaning time(SchemaElement leaf, int digits) {
    return digits == 0 ? null : count(leaf, SimpleType.TIME, NANOS - digits);
  }

  private static @Nullable Meaning timestamp(SchemaElement leaf, int digits, boolean instant) {
    TimestampType type = TimestampType.of(digits, instant);
    return digits == 0 ? null : count(leaf, type, type.precision() - digits);
  }

  /** An integer that has some digits fewer than its type keeps. */
  private static @Nullable Meaning count(SchemaElement leaf, DataType type, int missingDigits) {
    boolean integer = leaf.getType() == Type.INT32 || leaf.getType() == Type.INT64;
    return integer
        ? new IntegerMeaning(type, BigInteger.TEN.pow(missingDigits).longValueExact())
        : null;
  }

  /** The digits of a second that a unit keeps, or zero for a unit that is not known. */
  private static int digits(TimeUnit unit) {
    if (unit.isSetMILLIS()) {
      return MILLIS;
    }
    if (unit.isSetMICROS()) {
      return MICROS;
    }
    return unit.isSetNANOS() ? NANOS : 0;
  }

  private static boolean isBinary(SchemaElement leaf) {
    return leaf.getType() == Type.BYTE_ARRAY || leaf.getType() == Type.FIXED_LEN_BYTE_ARRAY;
  }

  private static boolean hasWidth(SchemaElement leaf, int bytes) {
    return leaf.getType() == Type.FIXED_LEN_BYTE_ARRAY && leaf.getType_length() == bytes;
  }
}
