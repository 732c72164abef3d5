package dev.inlay.connector.iceberg.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * Defines a table by a query's columns, in the oldest usual format version that has their types.
 */
final class NewTable {
  private static final int MAX_DIGITS = 38;
  private static final int USUAL_VERSION = 2;
  private static final int VERSION_WITH_NANOS = 3;

  /** Iceberg's four retries can run out among six writers, which then lose all their work. */
  private static final String RETRIES = "10";

  private static final String LONGEST_WAIT_MILLIS = "1000";

  private int lastId;
  private int version = USUAL_VERSION;

  private NewTable() {}

  static TableMetadata define(String location, List<Field> columns, List<String> partitionBy) {
    NewTable table = new NewTable();
    try {
      Schema schema = new Schema(table.fields("", columns));
      PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
      partitionBy.forEach(spec::identity);
      return TableMetadata.newTableMetadata(
          schema,
          spec.build(),
          SortOrder.unsorted(),
          location,
          Map.of(
              TableProperties.FORMAT_VERSION,
              Integer.toString(table.version),
              TableProperties.COMMIT_NUM_RETRIES,
              RETRIES,
              TableProperties.COMMIT_MAX_RETRY_WAIT_MS,
              LONGEST_WAIT_MILLIS));
    } catch (ValidationException | IllegalArgumentException e) {
      throw new InlayException(
          ErrorCode.INVALID_QUERY, "Iceberg does not take these columns: " + e.getMessage(), e);
    }
  }

  /** Most engines ignore case, and could read neither of two columns that differ only in that. */
  private List<Types.NestedField> fields(String prefix, List<Field> fields) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<Types.NestedField> converted = new ArrayList<>();
    for (Field field : fields) {
      String name = prefix + field.name();
      if (!names.add(field.name())) {
        throw new InlayException(
            ErrorCode.INVALID_QUERY,
            "An Iceberg table cannot have two columns named '%s', in any case. Rename one with AS"
                .formatted(name));
      }
      converted.add(Types.NestedField.optional(++lastId, field.name(), type(name, field.type())));
    }
    return converted;
  }

  private Type type(String name, DataType type) {
    if (type instanceof StructType struct) {
      return Types.StructType.of(fields(name + ".", struct.fields()));
    }
    if (type instanceof ListType list) {
      return Types.ListType.ofOptional(++lastId, type(name + "[]", list.element()));
    }
    if (type instanceof MapType map) {
      int keyId = ++lastId;
      return Types.MapType.ofOptional(
          keyId, ++lastId, type(name + ".key", map.key()), type(name + ".value", map.value()));
    }
    if (type instanceof DecimalType decimal) {
      if (decimal.precision() > MAX_DIGITS) {
        throw refusal(name, type, "Iceberg's decimals have at most " + MAX_DIGITS + " digits");
      }
      return Types.DecimalType.of(decimal.precision(), decimal.scale());
    }
    return type instanceof TimestampType timestamp
        ? timestamp(timestamp)
        : simple(name, (SimpleType) type);
  }

  private Type timestamp(TimestampType type) {
    if (type.precision() == TimestampType.MICROS.precision()) {
      return type.zoned() ? Types.TimestampType.withZone() : Types.TimestampType.withoutZone();
    }
    version = VERSION_WITH_NANOS;
    return type.zoned()
        ? Types.TimestampNanoType.withZone()
        : Types.TimestampNanoType.withoutZone();
  }

  private static Type simple(String name, SimpleType type) {
    return switch (type) {
      case BOOLEAN -> Types.BooleanType.get();
      case TINYINT, SMALLINT, INTEGER -> Types.IntegerType.get();
      case BIGINT -> Types.LongType.get();
      case REAL -> Types.FloatType.get();
      case DOUBLE -> Types.DoubleType.get();
      case VARCHAR -> Types.StringType.get();
      case VARBINARY -> Types.BinaryType.get();
      case UUID -> Types.UUIDType.get();
      case DATE -> Types.DateType.get();
      case TIME -> Types.TimeType.get();
      case NULL, INTERVAL_MONTHS, INTERVAL_DAYS, INTERVAL_TIME, INTERVAL ->
          throw refusal(name, type, "Iceberg has no such type");
    };
  }

  private static InlayException refusal(String name, DataType type, String reason) {
    return new InlayException(
        ErrorCode.UNSUPPORTED,
        "Column %s is %s, and %s. CAST it in the query".formatted(name, type, reason));
  }
}
