package dev.inlay.adapter.host.prune;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * A column as the host compares it: bare, or under casts that keep its order.
 *
 * @param type the type that the host sees
 */
record Operand(int column, RelDataType type, Scale scale) {
  private static final long MILLIS_PER_DAY = Temporals.SECONDS_PER_DAY * 1_000;
  private static final int MILLISECOND_DIGITS = 3;

  /** Null if the expression is anything else. */
  static @Nullable Operand of(RexNode node, List<DataType> columns) {
    if (node instanceof RexInputRef column) {
      DataType stored = columns.get(column.getIndex());
      return new Operand(column.getIndex(), node.getType(), scaleOf(stored));
    }
    Operand inner =
        node instanceof RexCall cast && cast.isA(SqlKind.CAST) && cast.getOperands().size() == 1
            ? of(cast.getOperands().get(0), columns)
            : null;
    Scale scale = inner == null ? null : inner.scaleAs(node.getType());
    return inner == null || scale == null ? null : new Operand(inner.column, node.getType(), scale);
  }

  /** Whether a comparison with a value of the other type can prune. Floats never do. */
  boolean comparesWith(RelDataType other, SqlKind comparison) {
    if (isExact(type)) {
      return isExact(other);
    }
    SqlTypeName name = type.getSqlTypeName();
    return switch (name) {
      case VARCHAR -> SqlTypeUtil.isCharacter(other) && isUncollated(type) && isUncollated(other);
      case DATE, TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> other.getSqlTypeName() == name;
      case BOOLEAN, UUID -> other.getSqlTypeName() == name && isEquality(comparison);
      case VARBINARY -> SqlTypeUtil.isBinary(other) && isEquality(comparison);
      default -> false;
    };
  }

  /** Every stored value for which {@code this comparison value} may be TRUE in the host. */
  ValueSet where(SqlKind comparison, @Nullable Object value) {
    if (value == null) {
      return ValueSet.NONE;
    }
    if (value instanceof String text && !Texts.comparesAsBytes(text, isEquality(comparison))) {
      return ValueSet.NOT_NULL;
    }
    if (comparison == SqlKind.NOT_EQUALS) {
      return where(SqlKind.EQUALS, value).complement().withNull(false);
    }
    if (value instanceof Boolean truth) {
      return ValueSet.only(truth ? 1L : 0L);
    }
    if (value instanceof Number number) {
      return scale.where(comparison, new BigDecimal(number.toString()));
    }
    Bytes bytes = bytes(value);
    return ValueSet.of(
        switch (comparison) {
          case LESS_THAN -> Range.below(bytes, false);
          case LESS_THAN_OR_EQUAL -> Range.below(bytes, true);
          case GREATER_THAN -> Range.above(bytes, false);
          case GREATER_THAN_OR_EQUAL -> Range.above(bytes, true);
          default -> Range.point(bytes);
        });
  }

  private static Scale scaleOf(DataType stored) {
    if (stored instanceof DecimalType decimal) {
      return new Scale(1, decimal.scale(), 1);
    }
    if (stored instanceof TimestampType timestamp) {
      return new Scale(timestamp.unitsPerSecond() / 1_000, 0, 1);
    }
    return stored == SimpleType.TIME
        ? new Scale(Temporals.NANOS_PER_SECOND / 1_000, 0, 1)
        : Scale.SAME;
  }

  /** The scale after a cast, or null if the cast may round, wrap, cut, pad or use a time zone. */
  private @Nullable Scale scaleAs(RelDataType target) {
    SqlTypeName from = type.getSqlTypeName();
    SqlTypeName to = target.getSqlTypeName();
    if (from == SqlTypeName.TIMESTAMP && to == SqlTypeName.DATE && scale.divisor() == 1) {
      return new Scale(scale.stride() * MILLIS_PER_DAY, 0, 1);
    }
    if (from == SqlTypeName.DATE && to == SqlTypeName.TIMESTAMP) {
      return new Scale(scale.stride(), 0, MILLIS_PER_DAY);
    }
    boolean keepsValues =
        switch (to) {
          case TINYINT, SMALLINT, INTEGER, BIGINT ->
              SqlTypeName.INT_TYPES.contains(from) && target.getPrecision() >= type.getPrecision();
          case DECIMAL -> isExact(type) && target.getScale() >= scale.digits();
          case VARCHAR ->
              from == to && target.getPrecision() == RelDataType.PRECISION_NOT_SPECIFIED;
          case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
              from == to && target.getPrecision() >= MILLISECOND_DIGITS;
          case BOOLEAN, DATE -> from == to;
          default -> false;
        };
    return keepsValues ? scale : null;
  }

  private static Bytes bytes(Object value) {
    if (value instanceof UUID id) {
      return new Bytes(
          ByteBuffer.allocate(2 * Long.BYTES)
              .putLong(id.getMostSignificantBits())
              .putLong(id.getLeastSignificantBits())
              .array());
    }
    return value instanceof ByteString binary
        ? new Bytes(binary.getBytes())
        : Bytes.utf8((String) value);
  }

  private static boolean isExact(RelDataType type) {
    return type.getSqlTypeName() == SqlTypeName.DECIMAL
        || SqlTypeName.INT_TYPES.contains(type.getSqlTypeName());
  }

  private static boolean isEquality(SqlKind comparison) {
    return comparison == SqlKind.EQUALS || comparison == SqlKind.NOT_EQUALS;
  }

  private static boolean isUncollated(RelDataType text) {
    SqlCollation collation = text.getCollation();
    return collation == null || collation.getCollator() == null;
  }
}
