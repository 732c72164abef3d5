package dev.inlay.connector.delta;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.connector.delta.kernel.JsonActions;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.FieldIds;
import dev.inlay.lake.managed.MappedField;
import dev.inlay.lake.schema.Widening;
import dev.inlay.lake.storage.Folder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a table's {@code schemaString}. Each field's one stored name is its physical name.
 *
 * @param mapping the mode of column mapping: {@code none}, {@code name} or {@code id}
 */
record SchemaReader(Folder table, String mapping) {
  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\(\\s*([1-9]\\d?)\\s*,\\s*(\\d{1,2})\\s*\\)");

  List<MappedField> read(String json) {
    if (!List.of("none", "name", "id").contains(mapping)) {
      throw Features.unsupported(table, "the column mapping mode " + mapping);
    }
    try {
      List<MappedField> columns = fields(JsonActions.JSON.readTree(json), "", 0);
      Malformed.require(!columns.isEmpty(), "its schema has no column");
      Limit.COLUMNS.check(columns.size(), "The schema of " + table.path());
      return columns;
    } catch (JsonProcessingException e) {
      throw new Malformed("its schema is not JSON", e);
    }
  }

  private List<MappedField> fields(JsonNode struct, String above, int depth) {
    List<MappedField> fields = new ArrayList<>();
    for (JsonNode field : struct.path("fields")) {
      Malformed.require(field.path("name").isTextual(), "a field of its schema has no name");
      String name = field.path("name").asText();
      String place = above + name;
      JsonNode metadata = field.path("metadata");
      JsonNode physical =
          mapping.equals("none")
              ? field.path("name")
              : metadata.path("delta.columnMapping.physicalName");
      JsonNode id = metadata.path("delta.columnMapping.id");
      boolean byId = mapping.equals("id");
      Malformed.require(
          physical.isTextual() && (!byId || id.isInt()), "column " + place + " is not mapped");
      metadata.path("delta.typeChanges").forEach(change -> checkWidens(change, place));
      MappedField shape = unnamed(field.path("type"), place, depth + 1);
      fields.add(
          new MappedField(
              name,
              shape.type(),
              byId ? id.asInt() : FieldIds.MISSING,
              List.of(physical.asText()),
              shape.parts(),
              null));
    }
    return fields;
  }

  private MappedField unnamed(JsonNode type, String place, int depth) {
    Limit.NESTING_DEPTH.check(depth, "The schema of " + table.path());
    String name = (type.isObject() ? type.path("type") : type).asText();
    return switch (name) {
      case "struct" -> {
        List<MappedField> fields = fields(type, place + ".", depth);
        yield unnamed(
            fields.isEmpty() ? SimpleType.NULL : new StructType(MappedField.fields(fields)),
            fields);
      }
      case "array" -> {
        MappedField element = unnamed(type.path("elementType"), place, depth + 1);
        yield unnamed(new ListType(element.type()), List.of(element));
      }
      case "map" -> {
        MappedField key = unnamed(type.path("keyType"), place, depth + 1);
        MappedField value = unnamed(type.path("valueType"), place, depth + 1);
        yield unnamed(new MapType(key.type(), value.type()), List.of(key, value));
      }
      default -> unnamed(scalar(name, place), List.of());
    };
  }

  private static MappedField unnamed(DataType type, List<MappedField> parts) {
    return new MappedField("", type, FieldIds.MISSING, List.of(), parts, null);
  }

  private DataType scalar(String name, String place) {
    return switch (name) {
      case "void" -> SimpleType.NULL;
      case "boolean" -> SimpleType.BOOLEAN;
      case "byte" -> SimpleType.TINYINT;
      case "short" -> SimpleType.SMALLINT;
      case "integer" -> SimpleType.INTEGER;
      case "long" -> SimpleType.BIGINT;
      case "float" -> SimpleType.REAL;
      case "double" -> SimpleType.DOUBLE;
      case "decimal" -> new DecimalType(10, 0);
      case "string" -> SimpleType.VARCHAR;
      case "binary" -> SimpleType.VARBINARY;
      case "date" -> SimpleType.DATE;
      case "timestamp" -> TimestampType.MICROS_ZONED;
      case "timestamp_ntz" -> TimestampType.MICROS;
      default -> decimal(name, place);
    };
  }

  private DataType decimal(String name, String place) {
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      int precision = Integer.parseInt(decimal.group(1));
      int scale = Integer.parseInt(decimal.group(2));
      if (scale <= precision) {
        return new DecimalType(precision, scale);
      }
    }
    throw Features.unsupported(table, "the type " + name + " in column " + place);
  }

  private void checkWidens(JsonNode change, String place) {
    String from = change.path("fromType").asText();
    String to = change.path("toType").asText();
    if (!Widening.holdsCutToUnit(scalar(to, place), scalar(from, place))
        || (from.equals("long") && to.equals("double"))) {
      throw Features.unsupported(
          table, "a change of type from %s to %s in column %s".formatted(from, to, place));
    }
  }
}
