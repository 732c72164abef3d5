package dev.inlay.planner.rel;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Maps the engine's types to Calcite's and back, without loss. Every one of them is nullable. */
public final class RelTypes {
  /** Holds every engine type, and leaves it to the engine to say where two types meet. */
  public static final RelDataTypeFactory FACTORY = new Factory();

  private static final int NANOSECOND_DIGITS = 9;

  /** Each part of a statement asks for its type, and Calcite builds one anew to look it up. */
  private static final Map<SimpleType, RelDataType> SIMPLE = new ConcurrentHashMap<>();

  private RelTypes() {}

  public static RelDataType toCalcite(DataType type) {
    return type instanceof SimpleType simple
        ? SIMPLE.computeIfAbsent(simple, RelTypes::nullable)
        : nullable(type);
  }

  private static RelDataType nullable(DataType type) {
    return FACTORY.createTypeWithNullability(notNull(type), true);
  }

  /** A row of these columns, under their internal names. */
  public static RelDataType row(List<Field> fields) {
    return FACTORY.createStructType(
        fields.stream().map(field -> toCalcite(field.type())).toList(),
        StoredNames.unique(fields.stream().map(Field::name).toList()));
  }

  /** A row whose names do not matter. */
  static RelDataType unnamed(List<RelDataType> types) {
    return FACTORY.createStructType(
        types, IntStream.range(0, types.size()).mapToObj(i -> "$f" + i).toList());
  }

  /** The columns of a row, under their stored names. */
  public static List<Field> fields(RelDataType row) {
    return row.getFieldList().stream()
        .map(field -> new Field(StoredNames.stored(field.getName()), toEngine(field.getType())))
        .toList();
  }

  public static DataType toEngine(RelDataType type) {
    return switch (type.getSqlTypeName()) {
      case DECIMAL -> new DecimalType(type.getPrecision(), type.getScale());
      case TIMESTAMP -> TimestampType.of(type.getPrecision(), false);
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> TimestampType.of(type.getPrecision(), true);
      case INTERVAL_MONTH -> SimpleType.INTERVAL_MONTHS;
      case INTERVAL_DAY -> SimpleType.INTERVAL_DAYS;
      case INTERVAL_SECOND -> SimpleType.INTERVAL_TIME;
      case INTERVAL_HOUR -> SimpleType.INTERVAL;
      case ARRAY -> new ListType(toEngine(requireNonNull(type.getComponentType())));
      case MAP ->
          new MapType(
              toEngine(requireNonNull(type.getKeyType())),
              toEngine(requireNonNull(type.getValueType())));
      case ROW -> new StructType(fields(type));
      default -> SimpleType.valueOf(type.getSqlTypeName().name());
    };
  }

  private static RelDataType notNull(DataType type) {
    if (type instanceof DecimalType decimal) {
      return FACTORY.createSqlType(SqlTypeName.DECIMAL, decimal.precision(), decimal.scale());
    }
    if (type instanceof TimestampType timestamp) {
      return FACTORY.createSqlType(
          timestamp.zoned() ? SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE : SqlTypeName.TIMESTAMP,
          timestamp.precision());
    }
    if (type instanceof ListType list) {
      return FACTORY.createArrayType(toCalcite(list.element()), -1);
    }
    if (type instanceof MapType map) {
      return FACTORY.createMapType(toCalcite(map.key()), toCalcite(map.value()));
    }
    if (type instanceof StructType struct) {
      return row(struct.fields());
    }
    SimpleType simple = (SimpleType) type;
    return switch (simple) {
      case TIME -> FACTORY.createSqlType(SqlTypeName.TIME, NANOSECOND_DIGITS);
      case INTERVAL_MONTHS -> interval(TimeUnit.MONTH);
      case INTERVAL_DAYS -> interval(TimeUnit.DAY);
      case INTERVAL_TIME -> interval(TimeUnit.SECOND);
      // Calcite has no mixed interval, so a type that nothing else uses stands for it.
      case INTERVAL -> interval(TimeUnit.HOUR);
      default -> FACTORY.createSqlType(SqlTypeName.valueOf(simple.name()));
    };
  }

  private static RelDataType interval(TimeUnit unit) {
    return FACTORY.createSqlIntervalType(new SqlIntervalQualifier(unit, null, SqlParserPos.ZERO));
  }

  private static final class Limits extends RelDataTypeSystemImpl {
    @Override
    public int getMaxPrecision(SqlTypeName name) {
      return switch (name) {
        case DECIMAL -> DecimalType.MAX_PRECISION;
        case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> NANOSECOND_DIGITS;
        default -> super.getMaxPrecision(name);
      };
    }

    @Override
    public int getMaxScale(SqlTypeName name) {
      return name == SqlTypeName.DECIMAL ? DecimalType.MAX_PRECISION : super.getMaxScale(name);
    }
  }

  private static final class Factory extends SqlTypeFactoryImpl {
    Factory() {
      super(new Limits());
    }

    @Override
    public Charset getDefaultCharset() {
      return StandardCharsets.UTF_8;
    }

    @Override
    public @Nullable RelDataType leastRestrictive(
        List<RelDataType> types, SqlTypeMappingRule rule) {
      DataType common = SimpleType.NULL;
      for (RelDataType type : types) {
        common = Types.common(common, toEngine(type));
        if (common == null) {
          return null;
        }
      }
      return toCalcite(common);
    }
  }
}
