package dev.inlay.lake.schema;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import org.jspecify.annotations.Nullable;

/** Which types of a file can be read as which types of a table. */
public final class Widening {
  private Widening() {}

  /**
   * Whether the file's values can be read as the table's type. A struct may lack fields or have
   * more. No value changes, except that an integer beyond 2^53 rounds in a DOUBLE.
   */
  public static boolean holds(DataType table, DataType file) {
    if (table == file) {
      return true;
    }
    if (table instanceof ListType wide && file instanceof ListType narrow) {
      return holds(wide.element(), narrow.element());
    }
    if (table instanceof MapType wide && file instanceof MapType narrow) {
      return holds(wide.key(), narrow.key()) && holds(wide.value(), narrow.value());
    }
    if (table instanceof StructType wide && file instanceof StructType narrow) {
      int[] positions = FieldMatching.match(wide.fields(), narrow.fields());
      for (int i = 0; i < positions.length; i++) {
        if (positions[i] >= 0
            && !holds(wide.fields().get(i).type(), narrow.fields().get(positions[i]).type())) {
          return false;
        }
      }
      return true;
    }
    return table.equals(wider(table, file));
  }

  /** The narrowest type that holds both, or null. It does not look inside nested types. */
  static @Nullable DataType wider(DataType left, DataType right) {
    if (left.equals(right) || right == SimpleType.NULL) {
      return left;
    }
    if (left == SimpleType.NULL) {
      return right;
    }
    if (left instanceof TimestampType x && right instanceof TimestampType y) {
      return x.zoned() == y.zoned() ? TimestampType.of(9, x.zoned()) : null;
    }
    if (isInteger(left) && isInteger(right)) {
      return wholeDigits(left) > wholeDigits(right) ? left : right;
    }
    if (isIntegerOrFloat(left) && isIntegerOrFloat(right)) {
      return SimpleType.DOUBLE;
    }
    if (isIntegerOrDecimal(left) && isIntegerOrDecimal(right)) {
      int scale = Math.max(scale(left), scale(right));
      int precision = Math.max(wholeDigits(left), wholeDigits(right)) + scale;
      return precision <= DecimalType.MAX_PRECISION ? new DecimalType(precision, scale) : null;
    }
    return null;
  }

  private static boolean isInteger(DataType type) {
    return type instanceof SimpleType simple && simple.isInteger();
  }

  private static boolean isIntegerOrFloat(DataType type) {
    return isInteger(type) || type.representation() == Representation.FLOATING;
  }

  private static boolean isIntegerOrDecimal(DataType type) {
    return isInteger(type) || type instanceof DecimalType;
  }

  private static int scale(DataType type) {
    return type instanceof DecimalType decimal ? decimal.scale() : 0;
  }

  private static int wholeDigits(DataType type) {
    if (type instanceof DecimalType decimal) {
      return decimal.precision() - decimal.scale();
    }
    return switch ((SimpleType) type) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INTEGER -> 10;
      default -> 19;
    };
  }
}
