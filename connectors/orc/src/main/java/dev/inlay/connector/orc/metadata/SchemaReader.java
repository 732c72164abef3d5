package dev.inlay.connector.orc.metadata;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.lake.bytes.Malformed;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto;

/** Turns a footer's list of types into their tree. */
public final class SchemaReader {
  /** Hive 0.11 stated no precision, and gave each value 38 digits with the point anywhere. */
  private static final DecimalType ANY_DECIMAL = new DecimalType(76, 38);

  private static final int MAX_PRECISION = 38;

  private final List<OrcProto.Type> types;
  private int nextId;
  private int leaves;

  private SchemaReader(List<OrcProto.Type> types) {
    this.types = types;
  }

  public static OrcColumn read(List<OrcProto.Type> types) {
    SchemaReader reader = new SchemaReader(types);
    OrcColumn root = reader.column(0, "value", 0);
    Malformed.require(reader.nextId == types.size(), "its types do not form a tree");
    return root;
  }

  private OrcColumn column(int id, String name, int depth) {
    Malformed.require(id == nextId++ && id < types.size(), "its types do not form a tree");
    Limit.NESTING_DEPTH.check(depth, "The schema");
    OrcProto.Type type = types.get(id);
    Malformed.require(
        !type.getUnknownFields().hasField(OrcProto.Type.KIND_FIELD_NUMBER), "a type is unknown");
    int count = type.getSubtypesCount();
    Malformed.require(
        switch (type.getKind()) {
          case STRUCT -> count == type.getFieldNamesCount();
          case UNION -> count > 0 && count <= 1 << Byte.SIZE;
          case LIST -> count == 1;
          case MAP -> count == 2;
          default -> count == 0;
        },
        "a type has the wrong number of parts");
    if (count == 0) {
      Limit.COLUMNS.check(++leaves, "The schema");
    }
    boolean named = type.getKind() == OrcProto.Type.Kind.STRUCT;
    int inner = depth + (named || type.getKind() == OrcProto.Type.Kind.UNION ? 1 : 2);
    List<OrcColumn> children = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      children.add(column(type.getSubtypes(i), named ? type.getFieldNames(i) : "field" + i, inner));
    }
    return new OrcColumn(id, name, type.getKind(), sqlType(type, children), List.copyOf(children));
  }

  private static DataType sqlType(OrcProto.Type type, List<OrcColumn> children) {
    return switch (type.getKind()) {
      case BOOLEAN -> SimpleType.BOOLEAN;
      case BYTE -> SimpleType.TINYINT;
      case SHORT -> SimpleType.SMALLINT;
      case INT -> SimpleType.INTEGER;
      case LONG -> SimpleType.BIGINT;
      case FLOAT -> SimpleType.REAL;
      case DOUBLE -> SimpleType.DOUBLE;
      case STRING, VARCHAR, CHAR -> SimpleType.VARCHAR;
      case BINARY, GEOMETRY, GEOGRAPHY -> SimpleType.VARBINARY;
      case DATE -> SimpleType.DATE;
      case TIMESTAMP -> TimestampType.NANOS;
      case TIMESTAMP_INSTANT -> TimestampType.NANOS_ZONED;
      case DECIMAL -> decimal(type.getPrecision(), type.getScale());
      case LIST -> new ListType(children.get(0).type());
      case MAP -> new MapType(children.get(0).type(), children.get(1).type());
      case STRUCT, UNION ->
          new StructType(
              children.stream().map(child -> new Field(child.name(), child.type())).toList());
    };
  }

  private static DataType decimal(int precision, int scale) {
    if (precision == 0) {
      return ANY_DECIMAL;
    }
    Malformed.require(
        precision > 0 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision,
        "a decimal's precision or scale is impossible");
    return new DecimalType(precision, scale);
  }
}
