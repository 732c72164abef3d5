package dev.inlay.lake.schema;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import org.jspecify.annotations.Nullable;

/** Which types of a file can be read as which types of a table. */
public final class Widening {
  private Widening() {}

  /**
   * Whether the file's values can be read as the table's type. A struct may lack fields or have
   * more. No value changes, except that an integer beyond 2^53 rounds in a DOUBLE.
   */
  public static boolean holds(DataType table, DataType file) {
    return holds(table, file, false);
  }

  /**
   * The same, where a timestamp may have more digits than the table's. Spark stores microseconds as
   * INT96, whose unit is the nanosecond. Table formats also widen a date to a timestamp.
   */
  public static boolean holdsCutToUnit(DataType table, DataType file) {
    return holds(table, file, true);
  }

  private static boolean holds(DataType table, DataType file, boolean cuts) {
    if (table == file) {
      return true;
    }
    if (cuts && table instanceof TimestampType coarse && file instanceof TimestampType fine) {
      return coarse.zoned() == fine.zoned();
    }
    if (cuts && table instanceof TimestampType timestamp && file == SimpleType.DATE) {
      return !timestamp.zoned();
    }
    if (table instanceof ListType wide && file instanceof ListType narrow) {
      return holds(wide.element(), narrow.element(), cuts);
    }
    if (table instanceof MapType wide && file instanceof MapType narrow) {
      return holds(wide.key(), narrow.key(), cuts) && holds(wide.value(), narrow.value(), cuts);
    }
    if (table instanceof StructType wide && file instanceof StructType narrow) {
      int[] positions = FieldMatching.match(wide.fields(), narrow.fields());
      for (int i = 0; i < positions.length; i++) {
        if (positions[i] >= 0
            && !holds(
                wide.fields().get(i).type(), narrow.fields().get(positions[i]).type(), cuts)) {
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
    if (Types.isInteger(left) && Types.isInteger(right)) {
      return Types.common(left, right);
    }
    if (isIntegerOrFloat(left) && isIntegerOrFloat(right)) {
      return SimpleType.DOUBLE;
    }
    if (Types.isExactNumber(left) && Types.isExactNumber(right)) {
      DecimalType both = Types.covering(left, right);
      return Types.wholeDigits(both) < Math.max(Types.wholeDigits(left), Types.wholeDigits(right))
          ? null
          : both;
    }
    return null;
  }

  private static boolean isIntegerOrFloat(DataType type) {
    return Types.isInteger(type) || Types.isFloating(type);
  }
}
