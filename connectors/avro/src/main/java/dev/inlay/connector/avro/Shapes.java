package dev.inlay.connector.avro;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.inlay.connector.avro.Whole.Width;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.Malformed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/**
 * Turns a schema into shapes. A logical type that is unknown, or does not suit its base type,
 * leaves the values as they are, as the specification asks.
 */
final class Shapes {
  /** The one column of a file whose values are not records. */
  private static final String ONLY_COLUMN = "value";

  private static final Shape TEXT = new Binary(SimpleType.VARCHAR, Binary.VARIABLE);

  /** The records that are being converted. */
  private final Set<String> enclosing = new HashSet<>();

  private final Map<String, Shape> enums = new HashMap<>();

  /** A named type is written out wherever it is used, so a short schema can have very many. */
  private int parts;

  private int leaves;

  private Shapes() {}

  /** The columns of a file, as the fields of one record. */
  static Struct ofRows(String json) {
    Schema schema = parse(json);
    Shapes shapes = new Shapes();
    if (schema.getType() == Schema.Type.RECORD && !schema.getFields().isEmpty()) {
      return shapes.struct(schema, 0);
    }
    Shape only = shapes.of(schema, 1);
    return new Struct(List.of(ONLY_COLUMN), List.of(only), shapes.parts);
  }

  private static Schema parse(String json) {
    try {
      // Other languages' writers allow any name, and defaults matter only to a reader's schema.
      return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false).parse(json);
    } catch (StackOverflowError e) {
      throw Limit.NESTING_DEPTH.exceededBy("the schema");
    } catch (RuntimeException e) {
      if (e.getCause() instanceof StreamConstraintsException cause
          && String.valueOf(cause.getMessage()).contains("nesting depth")) {
        throw Limit.NESTING_DEPTH.exceededBy("the schema");
      }
      String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new Malformed("its schema is not valid (%.200s)".formatted(reason), e);
    }
  }

  private Shape of(Schema schema, int depth) {
    Limit.NESTING_DEPTH.check(depth, "the schema");
    Allowance.ofHeap().check(Struct.BYTES_PER_PART * ++parts, "the schema");
    return switch (schema.getType()) {
      case RECORD -> schema.getFields().isEmpty() ? leaf(schema) : struct(schema, depth);
      case UNION -> union(schema.getTypes(), depth);
      case ARRAY -> array(schema, depth);
      case MAP -> map(TEXT, of(schema.getValueType(), depth + 2));
      default -> leaf(schema);
    };
  }

  private Struct struct(Schema schema, int depth) {
    if (!enclosing.add(schema.getFullName())) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "the record " + schema.getFullName() + " is recursive, and no SQL type contains itself");
    }
    int before = parts;
    List<Shape> members = new ArrayList<>();
    for (Schema.Field field : schema.getFields()) {
      members.add(of(field.schema(), depth + 1));
    }
    enclosing.remove(schema.getFullName());
    return new Struct(
        schema.getFields().stream().map(Schema.Field::name).toList(), members, parts - before);
  }

  private Shape union(List<Schema> branches, int depth) {
    int nullBranch = branches.stream().map(Schema::getType).toList().indexOf(Schema.Type.NULL);
    List<Schema> others =
        branches.stream().filter(branch -> branch.getType() != Schema.Type.NULL).toList();
    if (others.size() <= 1) {
      return others.isEmpty()
          ? new Maybe(leaf(Schema.create(Schema.Type.NULL)), -1)
          : new Maybe(of(others.get(0), depth), nullBranch);
    }
    List<String> names = others.stream().map(Schema::getName).toList();
    if (Set.copyOf(names).size() < names.size()) {
      names = others.stream().map(Schema::getFullName).toList();
    }
    List<Shape> members = new ArrayList<>();
    for (Schema branch : others) {
      members.add(of(branch, depth + 1));
    }
    return new Union(Struct.typeOf(names, members), members.toArray(Shape[]::new), nullBranch);
  }

  private Shape array(Schema schema, int depth) {
    Shape item = of(schema.getElementType(), depth + 2);
    // Iceberg stores a map whose keys are not text in this way.
    if ("map".equals(schema.getProp(LogicalType.LOGICAL_TYPE_PROP))
        && item instanceof Struct entry
        && entry.fields().size() == 2
        && !schema.getElementType().getFields().get(0).schema().isNullable()
        && entry.fields().get(0).type() != SimpleType.NULL) {
      return new Repeated(
          new MapType(entry.fields().get(0).type(), entry.fields().get(1).type()), entry);
    }
    return new Repeated(new ListType(item.type()), item);
  }

  private static Shape map(Shape key, Shape value) {
    return new Repeated(
        new MapType(key.type(), value.type()),
        new Struct(List.of("key", "value"), List.of(key, value), 2));
  }

  private Shape leaf(Schema schema) {
    Limit.COLUMNS.check(++leaves, "the schema");
    String logical = Objects.toString(schema.getProp(LogicalType.LOGICAL_TYPE_PROP), "");
    return switch (schema.getType()) {
      case BOOLEAN -> new Whole(SimpleType.BOOLEAN, Width.BOOLEAN, 1);
      case INT -> ofInt(logical);
      case LONG -> ofLong(logical, schema);
      case FLOAT -> new Floating(SimpleType.REAL, Float.BYTES);
      case DOUBLE -> new Floating(SimpleType.DOUBLE, Double.BYTES);
      case STRING ->
          logical.equals("uuid")
              ? new Binary(SimpleType.UUID, Binary.VARIABLE, Meanings::uuids)
              : TEXT;
      case BYTES -> ofBytes(logical, schema, Binary.VARIABLE);
      case FIXED -> ofBytes(logical, schema, schema.getFixedSize());
      case ENUM ->
          enums.computeIfAbsent(schema.getFullName(), name -> Symbols.of(schema.getEnumSymbols()));
      default -> Nothing.INSTANCE;
    };
  }

  private static Shape ofInt(String logical) {
    return switch (logical) {
      case "date" -> new Whole(SimpleType.DATE, Width.INT, 1);
      case "time-millis" -> new Whole(SimpleType.TIME, Width.INT, 1_000_000);
      default -> new Whole(SimpleType.INTEGER, Width.INT, 1);
    };
  }

  private static Shape ofLong(String logical, Schema schema) {
    // The property is Iceberg's, from before there were local timestamps.
    boolean instant =
        !logical.startsWith("local-")
            && !Boolean.FALSE.equals(schema.getObjectProp("adjust-to-utc"));
    return switch (logical) {
      case "time-micros" -> new Whole(SimpleType.TIME, Width.LONG, 1000);
      case "timestamp-millis", "local-timestamp-millis" ->
          new Whole(TimestampType.of(3, instant), Width.LONG, 1000);
      case "timestamp-micros", "local-timestamp-micros" ->
          new Whole(TimestampType.of(6, instant), Width.LONG, 1);
      case "timestamp-nanos", "local-timestamp-nanos" ->
          new Whole(TimestampType.of(9, instant), Width.LONG, 1);
      default -> new Whole(SimpleType.BIGINT, Width.LONG, 1);
    };
  }

  private static Shape ofBytes(String logical, Schema schema, int width) {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
        && decimal.getPrecision() <= DecimalType.MAX_PRECISION) {
      return new Binary(
          new DecimalType(decimal.getPrecision(), decimal.getScale()), width, Meanings::decimals);
    }
    if (logical.equals("duration") && width == Meanings.DURATION_BYTES) {
      return new Binary(SimpleType.INTERVAL, width, Meanings::durations);
    }
    boolean uuid = logical.equals("uuid") && width == Meanings.UUID_BYTES;
    return new Binary(uuid ? SimpleType.UUID : SimpleType.VARBINARY, width);
  }
}
