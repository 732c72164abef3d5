package dev.inlay.connector.iceberg;

import dev.inlay.connector.iceberg.storage.Failures;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.lake.managed.MappedField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** One schema of a table in Inlay's terms, and the fields that its other schemas have. */
public final class Columns {
  private final String table;
  private final Schema schema;
  private final List<Schema> oldestFirst;
  private final @Nullable NameMapping mapping;
  private final Map<Integer, List<String>> firstNames;
  private final List<MappedField> fields;

  public Columns(String table, TableMetadata metadata, Schema schema) {
    String json = metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    this.table = table;
    this.schema = schema;
    this.oldestFirst =
        metadata.schemas().stream().sorted(Comparator.comparingInt(Schema::schemaId)).toList();
    this.mapping =
        json == null
            ? null
            : Failures.parsing(
                "The name mapping of " + table, () -> NameMappingParser.fromJson(json));
    this.firstNames = json == null ? firstNames(oldestFirst) : Map.of();
    this.fields = schema.columns().stream().map(field -> map(field, field.name(), true)).toList();
  }

  public List<MappedField> fields() {
    return fields;
  }

  /** The field that a scan's column is. Null if it is hidden, or has parts. */
  @Nullable NestedField scalar(ScanColumn column) {
    Type type = schema.asStruct();
    NestedField field = null;
    for (int position : column.path()) {
      if (!type.isStructType() || position >= type.asStructType().fields().size()) {
        return null;
      }
      field = type.asStructType().fields().get(position);
      type = field.type();
    }
    return type.isPrimitiveType() ? field : null;
  }

  /** A field as this schema has it, or else as the last that had it. */
  @Nullable NestedField find(int id) {
    Schema holder = holderOf(id);
    return holder == null ? null : holder.findField(id);
  }

  /** The name by which a file's constants go. Null for a field within another. */
  @Nullable String nameOfWhole(int id) {
    Schema holder = holderOf(id);
    NestedField field = holder == null ? null : holder.asStruct().field(id);
    return field == null ? null : nameOf(field);
  }

  /** The fields that an equality delete compares, with the structs around them. */
  List<MappedField> keys(List<Integer> ids) {
    List<MappedField> keys = new ArrayList<>();
    for (int id : ids) {
      Schema holder = holderOf(id);
      if (holder == null) {
        throw new InlayException(
            ErrorCode.CORRUPT_FILE,
            "%s has equality deletes on the field id %s, which is in none of its schemas"
                .formatted(table, id));
      }
      if (!holder.findType(id).isPrimitiveType() || holder.accessorForField(id) == null) {
        throw Failures.unsupported(table, "equality deletes on " + holder.findColumnName(id));
      }
      NestedField whole = TypeUtil.select(holder, Set.of(id)).columns().get(0);
      merge(map(whole, whole.name(), true), keys);
    }
    return List.copyOf(keys);
  }

  private static void merge(MappedField key, List<MappedField> into) {
    for (int i = 0; i < into.size(); i++) {
      if (into.get(i).id() == key.id()) {
        List<MappedField> parts = new ArrayList<>(into.get(i).parts());
        key.parts().forEach(part -> merge(part, parts));
        DataType type = parts.isEmpty() ? key.type() : new StructType(MappedField.fields(parts));
        into.set(
            i,
            new MappedField(key.name(), type, key.id(), key.storedNames(), parts, key.initial()));
        return;
      }
    }
    into.add(key);
  }

  private @Nullable Schema holderOf(int id) {
    Schema holder = schema;
    for (int i = oldestFirst.size() - 1; i >= 0 && holder.findField(id) == null; i--) {
      holder = oldestFirst.get(i);
    }
    return holder.findField(id) == null ? null : holder;
  }

  /** Another field may have taken the name of one that is dropped. */
  private String nameOf(NestedField field) {
    NestedField own = schema.findField(field.fieldId());
    return own == null ? field.name() + " (dropped field " + field.fieldId() + ")" : own.name();
  }

  private MappedField map(NestedField field, String path, boolean isWhole) {
    Type type = field.type();
    List<MappedField> parts =
        type.isNestedType()
            ? type.asNestedType().fields().stream()
                .map(part -> map(part, path + "." + part.name(), false))
                .toList()
            : List.of();
    Object initial = field.initialDefault();
    if (initial != null && !(isWhole && type.isPrimitiveType())) {
      throw Failures.unsupported(table, "an initial default for the nested field " + path);
    }
    return new MappedField(
        nameOf(field),
        typeOf(type, parts, path),
        field.fieldId(),
        storedNames(field.fieldId()),
        parts,
        initial == null ? null : IcebergValues.box(type, initial));
  }

  private DataType typeOf(Type type, List<MappedField> parts, String path) {
    return switch (type.typeId()) {
      case UNKNOWN -> SimpleType.NULL;
      case BOOLEAN -> SimpleType.BOOLEAN;
      case INTEGER -> SimpleType.INTEGER;
      case LONG -> SimpleType.BIGINT;
      case FLOAT -> SimpleType.REAL;
      case DOUBLE -> SimpleType.DOUBLE;
      case DECIMAL ->
          new DecimalType(
              ((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
      case DATE -> SimpleType.DATE;
      case TIME -> SimpleType.TIME;
      case TIMESTAMP -> TimestampType.of(6, ((Types.TimestampType) type).shouldAdjustToUTC());
      case TIMESTAMP_NANO ->
          TimestampType.of(9, ((Types.TimestampNanoType) type).shouldAdjustToUTC());
      case STRING -> SimpleType.VARCHAR;
      case UUID -> SimpleType.UUID;
      case FIXED, BINARY -> SimpleType.VARBINARY;
      case STRUCT -> new StructType(MappedField.fields(parts));
      case LIST -> new ListType(parts.get(0).type());
      case MAP -> new MapType(parts.get(0).type(), parts.get(1).type());
      default -> throw Failures.unsupported(table, "the type " + type + " for the column " + path);
    };
  }

  private List<String> storedNames(int id) {
    if (mapping == null) {
      return firstNames.getOrDefault(id, List.of());
    }
    var mapped = mapping.find(id);
    return mapped == null ? List.of() : mapped.names().stream().sorted().toList();
  }

  /** Without a name mapping, a name in a file without ids means the field that had it first. */
  private static Map<Integer, List<String>> firstNames(List<Schema> oldestFirst) {
    Map<Integer, List<String>> names = new HashMap<>();
    Set<String> taken = new HashSet<>();
    for (Schema schema : oldestFirst) {
      schema
          .idToName()
          .forEach(
              (id, path) -> {
                if (taken.add(path)) {
                  names
                      .computeIfAbsent(id, key -> new ArrayList<>())
                      .add(schema.findField(id).name());
                }
              });
    }
    return names;
  }
}
