package dev.inlay.connector.spark.column;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.TimeType;

/**
 * Spark's type for each of Inlay's. One that Spark lacks is a string, which keeps every digit.
 *
 * @param hasTime whether the session has Spark's TIME turned on
 */
public record SparkTypes(Nanoseconds nanoseconds, boolean hasTime) implements Serializable {
  private static final int MAX_DECIMAL_PRECISION = 38;

  public org.apache.spark.sql.types.DataType of(DataType type) {
    if (type instanceof StructType struct) {
      return of(struct.fields());
    }
    if (type instanceof ListType list) {
      return DataTypes.createArrayType(of(list.element()));
    }
    if (type instanceof MapType map) {
      return DataTypes.createMapType(of(map.key()), of(map.value()));
    }
    if (isSpelledOut(type)) {
      return DataTypes.StringType;
    }
    if (type instanceof DecimalType decimal) {
      return DataTypes.createDecimalType(decimal.precision(), decimal.scale());
    }
    if (type instanceof TimestampType timestamp) {
      return timestamp.zoned() ? DataTypes.TimestampType : DataTypes.TimestampNTZType;
    }
    return switch ((SimpleType) type) {
      case NULL -> DataTypes.NullType;
      case BOOLEAN -> DataTypes.BooleanType;
      case TINYINT -> DataTypes.ByteType;
      case SMALLINT -> DataTypes.ShortType;
      case INTEGER -> DataTypes.IntegerType;
      case BIGINT -> DataTypes.LongType;
      case REAL -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case VARCHAR, UUID, INTERVAL_DAYS, INTERVAL -> DataTypes.StringType;
      case VARBINARY -> DataTypes.BinaryType;
      case DATE -> DataTypes.DateType;
      case TIME -> new TimeType(TimeType.NANOS_PRECISION());
      case INTERVAL_MONTHS -> DataTypes.createYearMonthIntervalType();
      case INTERVAL_TIME -> DataTypes.createDayTimeIntervalType();
    };
  }

  public org.apache.spark.sql.types.StructType of(List<Field> fields) {
    List<String> names = names(fields);
    List<StructField> converted = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      converted.add(DataTypes.createStructField(names.get(i), of(fields.get(i).type()), true));
    }
    return DataTypes.createStructType(converted);
  }

  /** Whether Spark sees the text of the values, as {@code CAST(x AS VARCHAR)} gives it. */
  public boolean isSpelledOut(DataType type) {
    return type == SimpleType.UUID
        || type == SimpleType.INTERVAL
        || type == SimpleType.INTERVAL_DAYS
        || (type == SimpleType.TIME && !hasTime)
        || (Nanoseconds.areIn(type) && nanoseconds == Nanoseconds.TEXT)
        || (type instanceof DecimalType decimal && decimal.precision() > MAX_DECIMAL_PRECISION);
  }

  /** Spark tells fields apart by name alone, without case, so a repeated name gets a number. */
  public static List<String> names(List<Field> fields) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    fields.forEach(field -> taken.add(field.name()));
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> names = new ArrayList<>();
    for (Field field : fields) {
      String name = field.name();
      if (!seen.add(name)) {
        for (int number = 1; !taken.add(name); number++) {
          name = field.name() + "_" + number;
        }
      }
      names.add(name);
    }
    return names;
  }

  /** A type without the fields that Spark has pruned from it. */
  public static DataType cut(DataType type, org.apache.spark.sql.types.DataType pruned) {
    if (type instanceof ListType list && pruned instanceof ArrayType array) {
      return new ListType(cut(list.element(), array.elementType()));
    }
    if (type instanceof MapType map
        && pruned instanceof org.apache.spark.sql.types.MapType wanted) {
      return new MapType(map.key(), cut(map.value(), wanted.valueType()));
    }
    if (type instanceof StructType struct
        && pruned instanceof org.apache.spark.sql.types.StructType wanted) {
      List<String> names = names(struct.fields());
      // Alone, one of two namesakes could be matched with the other in a file.
      if (names.equals(struct.fields().stream().map(Field::name).toList())) {
        List<Field> kept = new ArrayList<>();
        for (StructField field : wanted.fields()) {
          DataType whole = struct.fields().get(names.indexOf(field.name())).type();
          kept.add(new Field(field.name(), cut(whole, field.dataType())));
        }
        return new StructType(kept);
      }
    }
    return type;
  }
}
