package dev.inlay.jdbc.metadata;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.jdbc.type.JdbcType;
import java.sql.DatabaseMetaData;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the listings of types and of columns say about a type. */
final class TypeRows {
  private static final int RADIX = 10;

  private TypeRows() {}

  /** One row for each type that a column can have, at its widest, in the order of their codes. */
  static List<Map<String, Object>> all() {
    List<DataType> types = new ArrayList<>(EnumSet.range(SimpleType.BOOLEAN, SimpleType.TIME));
    types.add(new DecimalType(DecimalType.MAX_PRECISION, DecimalType.MAX_PRECISION));
    types.add(TimestampType.NANOS);
    types.add(TimestampType.NANOS_ZONED);
    types.add(new ListType(SimpleType.NULL));
    types.add(new MapType(SimpleType.NULL, SimpleType.NULL));
    types.add(new StructType(List.of()));
    return types.stream()
        .map(JdbcType::of)
        .sorted(Comparator.comparingInt(JdbcType::code))
        .map(TypeRows::describeType)
        .toList();
  }

  static Map<String, Object> describeColumn(Field column, int position) {
    JdbcType type = JdbcType.of(column.type());
    Map<String, Object> row = describe(type);
    row.put("COLUMN_NAME", column.name());
    row.put("ORDINAL_POSITION", position);
    row.put("TYPE_NAME", JdbcType.columnTypeName(column.type()));
    row.put("COLUMN_SIZE", type.precision());
    row.put("NULLABLE", DatabaseMetaData.columnNullable);
    row.put("IS_NULLABLE", "YES");
    row.put("IS_AUTOINCREMENT", "NO");
    row.put("IS_GENERATEDCOLUMN", "NO");
    if (type.scale() > 0 || (type.isNumber() && !type.isFloating())) {
      row.put("DECIMAL_DIGITS", type.scale());
    }
    if (type.isText()) {
      row.put("CHAR_OCTET_LENGTH", type.precision());
    }
    return row;
  }

  private static Map<String, Object> describeType(JdbcType type) {
    Map<String, Object> row = describe(type);
    row.put("TYPE_NAME", type.name());
    row.put("PRECISION", type.precision());
    row.put("NULLABLE", DatabaseMetaData.typeNullable);
    row.put("CASE_SENSITIVE", type.isText());
    row.put(
        "SEARCHABLE",
        type.isText() ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic);
    row.put("UNSIGNED_ATTRIBUTE", false);
    row.put("FIXED_PREC_SCALE", false);
    row.put("AUTO_INCREMENT", false);
    row.put("MINIMUM_SCALE", 0);
    row.put("MAXIMUM_SCALE", type.scale());
    if (type.code() == Types.DECIMAL) {
      row.put("CREATE_PARAMS", "precision,scale");
    }
    String prefix =
        switch (type.code()) {
          case Types.VARCHAR -> "'";
          case Types.VARBINARY -> "X'";
          case Types.DATE, Types.TIME, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
              type.name() + " '";
          default -> null;
        };
    if (prefix != null) {
      row.put("LITERAL_PREFIX", prefix);
      row.put("LITERAL_SUFFIX", "'");
    }
    return row;
  }

  private static Map<String, Object> describe(JdbcType type) {
    Map<String, Object> row = new HashMap<>();
    row.put("DATA_TYPE", type.code());
    if (type.isNumber()) {
      row.put("NUM_PREC_RADIX", RADIX);
    }
    return row;
  }
}
