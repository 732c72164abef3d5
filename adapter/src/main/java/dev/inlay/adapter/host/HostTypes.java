package dev.inlay.adapter.host;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.StructType;
import dev.inlay.planner.rel.RelTypes;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/** The engine's types in the host's type system, which cuts each precision to its own limit. */
record HostTypes(RelDataTypeFactory factory) {
  RelDataType row(List<Field> fields, StructKind kind) {
    // Names go into generated code, and the host may ignore their case.
    List<String> names =
        fields.stream().map(field -> field.name().isEmpty() ? "_" : field.name()).toList();
    return factory.createStructType(
        kind,
        fields.stream().map(field -> nullable(field.type())).toList(),
        SqlValidatorUtil.uniquify(names, factory.getTypeSystem().isSchemaCaseSensitive()));
  }

  private RelDataType nullable(DataType type) {
    return factory.createTypeWithNullability(notNull(type), true);
  }

  private RelDataType notNull(DataType type) {
    if (type instanceof ListType list) {
      return factory.createArrayType(nullable(list.element()), -1);
    }
    if (type instanceof MapType map) {
      return factory.createMapType(nullable(map.key()), nullable(map.value()));
    }
    if (type instanceof StructType struct) {
      // Lets address.city be written without the table's alias, and keeps it whole under a star.
      return row(struct.fields(), StructKind.PEEK_FIELDS_NO_EXPAND);
    }
    if (type instanceof DecimalType decimal) {
      int maxScale = factory.getTypeSystem().getMaxScale(SqlTypeName.DECIMAL);
      return factory.createSqlType(
          SqlTypeName.DECIMAL, decimal.precision(), Math.min(decimal.scale(), maxScale));
    }
    RelDataType own = RelTypes.toCalcite(type);
    if (SqlTypeUtil.isInterval(own)) {
      return factory.createSqlIntervalType(requireNonNull(own.getIntervalQualifier()));
    }
    return switch (own.getSqlTypeName()) {
      // The runtime has no class for a column of the NULL type.
      case NULL -> factory.createSqlType(SqlTypeName.INTEGER);
      case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          factory.createSqlType(own.getSqlTypeName(), 3);
      default -> factory.createSqlType(own.getSqlTypeName());
    };
  }
}
