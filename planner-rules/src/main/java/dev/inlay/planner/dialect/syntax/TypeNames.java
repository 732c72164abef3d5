package dev.inlay.planner.dialect.syntax;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Errors;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The names of types in standard SQL, PostgreSQL and DuckDB. */
public final class TypeNames {
  private static final String SIZES = "\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\)$";
  private static final DecimalType PLAIN_DECIMAL = new DecimalType(18, 3);
  private static final int MAX_REAL_BITS = 24;
  private static final Map<String, DataType> TYPES = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  static {
    add(SimpleType.BOOLEAN, "BOOLEAN", "BOOL", "LOGICAL");
    add(SimpleType.TINYINT, "TINYINT", "INT1");
    add(SimpleType.SMALLINT, "SMALLINT", "INT2", "SHORT", "UTINYINT");
    add(SimpleType.INTEGER, "INTEGER", "INT", "INT4", "SIGNED", "USMALLINT");
    add(SimpleType.BIGINT, "BIGINT", "INT8", "LONG", "UINTEGER");
    add(new DecimalType(20, 0), "UBIGINT");
    add(new DecimalType(39, 0), "HUGEINT");
    add(PLAIN_DECIMAL, "DECIMAL", "DEC", "NUMERIC");
    add(SimpleType.REAL, "REAL", "FLOAT", "FLOAT4");
    add(SimpleType.DOUBLE, "DOUBLE", "DOUBLE PRECISION", "FLOAT8");
    add(SimpleType.VARCHAR, "VARCHAR", "TEXT", "STRING", "CHAR", "CHARACTER", "BPCHAR", "NVARCHAR");
    add(SimpleType.VARCHAR, "CHAR VARYING", "CHARACTER VARYING", "JSON", "JSONB");
    add(SimpleType.INTERVAL, "INTERVAL");
    add(SimpleType.VARBINARY, "VARBINARY", "BINARY", "BINARY VARYING", "BLOB", "BYTEA");
    add(SimpleType.UUID, "UUID");
    add(SimpleType.DATE, "DATE");
    add(SimpleType.TIME, "TIME");
    add(
        TimestampType.MICROS,
        "TIMESTAMP",
        "DATETIME",
        "TIMESTAMP_S",
        "TIMESTAMP_MS",
        "TIMESTAMP_US");
    add(TimestampType.NANOS, "TIMESTAMP_NS");
    add(TimestampType.MICROS_ZONED, "TIMESTAMPTZ");
  }

  private TypeNames() {}

  /** A type that is not nested, such as {@code DATE} or {@code DECIMAL(9, 2)}. */
  public static DataType parse(String spelling) {
    String name = spelling.strip();
    List<Integer> sizes = new ArrayList<>();
    Matcher written = Pattern.compile(SIZES).matcher(name);
    if (written.find()) {
      name = name.substring(0, written.start()).strip();
      for (int i = 1; i <= 2 && written.group(i) != null; i++) {
        sizes.add(Integer.parseInt(written.group(i)));
      }
    }
    return of(SqlParserPos.ZERO, name, sizes);
  }

  static boolean isKnown(String name) {
    return TYPES.containsKey(name);
  }

  /** {@code sizes} are the numbers in parentheses. Text and binary types ignore theirs. */
  static DataType of(SqlParserPos position, String name, List<Integer> sizes) {
    DataType type = TYPES.get(name);
    if (type == null) {
      throw Errors.unknown(ErrorCode.SYNTAX, "type", name, TYPES.keySet(), position);
    }
    if (sizes.isEmpty()) {
      return type;
    }
    int size = sizes.get(0);
    if (type.equals(PLAIN_DECIMAL)) {
      return Errors.placing(
          position, () -> new DecimalType(size, sizes.size() > 1 ? sizes.get(1) : 0));
    }
    if (type instanceof TimestampType timestamp) {
      return TimestampType.of(size, timestamp.zoned());
    }
    return type == SimpleType.REAL && size > MAX_REAL_BITS ? SimpleType.DOUBLE : type;
  }

  static DataType struct(SqlParserPos position, List<Field> fields) {
    StructType struct = new StructType(List.copyOf(fields));
    if (fields.stream().map(field -> field.name().toLowerCase(Locale.ROOT)).distinct().count()
        < fields.size()) {
      throw Errors.at(
          ErrorCode.INVALID_QUERY, "Two fields of " + struct + " have one name", position);
    }
    return struct;
  }

  /** A type in a JDBC escape, such as {@code SQL_VARCHAR}. */
  static DataType ofJdbc(SqlParserPos position, String name) {
    String plain = name.toUpperCase(Locale.ROOT).replaceFirst("^SQL_(LONG)?", "");
    return switch (plain) {
      case "FLOAT" -> SimpleType.DOUBLE;
      case "BIT" -> SimpleType.BOOLEAN;
      case "NCHAR", "WCHAR", "WVARCHAR", "WLONGVARCHAR", "CLOB", "NCLOB" -> SimpleType.VARCHAR;
      default -> of(position, plain, List.of());
    };
  }

  /**
   * Rounds a cast whose type, written from {@code name} on, is a timestamp of seconds or
   * milliseconds.
   */
  static SqlNode rounded(SqlNode cast, DataType type, Token name) {
    if (!(type instanceof TimestampType)) {
      return cast;
    }
    boolean sized = name.next != null && name.next.kind == GrammarConstants.LPAREN;
    String digits = sized ? name.next.next.image : name.image.toUpperCase(Locale.ROOT);
    boolean seconds = digits.equals("0") || digits.equals("TIMESTAMP_S");
    if (!seconds && !digits.matches("[123]|TIMESTAMP_MS")) {
      return cast;
    }
    SqlParserPos at = cast.getParserPosition();
    SqlNode half = Calls.literal(at, seconds ? 500_000L : 500L, SimpleType.INTERVAL_TIME);
    return Calls.function(
        at,
        "date_trunc",
        Literals.text(at, seconds ? "second" : "millisecond"),
        Calls.function(at, "+", cast, half));
  }

  private static void add(DataType type, String... names) {
    for (String name : names) {
      TYPES.put(name, type);
    }
  }
}
