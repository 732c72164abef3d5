package dev.inlay.engine.type;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a type that an option gives as text, such as {@code STRUCT(id INT, tags TEXT[])}. */
public final class TypeNames {
  private static final Pattern TOKEN =
      Pattern.compile("\\s*+(\"[^\"]*+(?:\"\"[^\"]*+)*+\"|[\\p{L}\\p{N}_]++|\\S|$)");
  private static final int DEFAULT_PRECISION = 18;
  private static final int DEFAULT_SCALE = 3;

  private final String text;
  private final Matcher tokens;

  /** Empty at the end. */
  private String next = "";

  private TypeNames(String text) {
    this.text = text;
    this.tokens = TOKEN.matcher(text);
    take();
  }

  /** Knows the names of SQL and of DuckDB, in any case. */
  public static DataType parse(String text) {
    TypeNames names = new TypeNames(text);
    DataType type = names.type(0);
    names.expect("");
    return type;
  }

  private DataType type(int depth) {
    Limit.NESTING_DEPTH.check(depth, "A type");
    DataType type = named(take().toUpperCase(Locale.ROOT), depth + 1);
    for (int lists = 1; next.equals("[") || next.equalsIgnoreCase("ARRAY"); lists++) {
      Limit.NESTING_DEPTH.check((long) depth + lists, "A type");
      if (take().equals("[")) {
        expect("]");
      }
      type = new ListType(type);
    }
    return type;
  }

  private DataType named(String name, int depth) {
    return switch (name) {
      case "BOOLEAN", "BOOL", "LOGICAL" -> SimpleType.BOOLEAN;
      case "TINYINT", "INT1" -> SimpleType.TINYINT;
      case "SMALLINT", "INT2", "SHORT", "UTINYINT" -> SimpleType.SMALLINT;
      case "INTEGER", "INT", "INT4", "SIGNED", "USMALLINT" -> SimpleType.INTEGER;
      case "BIGINT", "INT8", "LONG", "UINTEGER" -> SimpleType.BIGINT;
      case "UBIGINT" -> new DecimalType(20, 0);
      case "HUGEINT", "UHUGEINT" -> new DecimalType(39, 0);
      case "REAL", "FLOAT", "FLOAT4" -> SimpleType.REAL;
      case "DOUBLE", "FLOAT8" -> {
        skip("PRECISION");
        yield SimpleType.DOUBLE;
      }
      case "DECIMAL", "NUMERIC", "DEC" -> decimal();
      case "VARCHAR", "TEXT", "STRING", "CHAR", "BPCHAR", "JSON" -> sized(SimpleType.VARCHAR);
      case "VARBINARY", "BLOB", "BYTEA", "BINARY" -> sized(SimpleType.VARBINARY);
      case "UUID" -> SimpleType.UUID;
      case "DATE" -> SimpleType.DATE;
      case "TIME" -> sized(SimpleType.TIME);
      case "TIMESTAMP", "DATETIME", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_US" ->
          TimestampType.of(size(6), zoned());
      case "TIMESTAMPTZ" -> TimestampType.of(size(6), true);
      case "TIMESTAMP_NS" -> TimestampType.NANOS;
      case "INTERVAL" -> SimpleType.INTERVAL;
      case "LIST", "ARRAY", "MAP", "STRUCT", "ROW" -> nested(name, depth);
      default -> throw invalid(name.isEmpty() ? "a name is missing" : name + " is unknown");
    };
  }

  private DataType nested(String kind, int depth) {
    boolean angled = skip("<");
    if (!angled) {
      expect("(");
    }
    DataType type =
        switch (kind) {
          case "LIST", "ARRAY" -> new ListType(type(depth));
          case "MAP" -> {
            DataType key = type(depth);
            expect(",");
            yield new MapType(key, type(depth));
          }
          default -> struct(depth);
        };
    expect(angled ? ">" : ")");
    return type;
  }

  private DataType struct(int depth) {
    List<Field> fields = new ArrayList<>();
    do {
      String name = take();
      if (name.length() > 1 && name.startsWith("\"")) {
        name = name.substring(1, name.length() - 1).replace("\"\"", "\"");
      } else if (!name.matches("[\\p{L}\\p{N}_]+")) {
        throw invalid("a field has no name");
      }
      skip(":");
      fields.add(new Field(name, type(depth)));
    } while (skip(","));
    return new StructType(fields);
  }

  private DataType decimal() {
    if (!skip("(")) {
      return new DecimalType(DEFAULT_PRECISION, DEFAULT_SCALE);
    }
    DataType type = new DecimalType(number(), skip(",") ? number() : 0);
    expect(")");
    return type;
  }

  private boolean zoned() {
    boolean zoned = skip("WITH");
    if (zoned || skip("WITHOUT")) {
      skip("LOCAL");
      expect("TIME");
      expect("ZONE");
    }
    return zoned;
  }

  /** A length bounds nothing. */
  private DataType sized(DataType type) {
    size(0);
    return type;
  }

  private int size(int otherwise) {
    if (!skip("(")) {
      return otherwise;
    }
    int size = number();
    expect(")");
    return size;
  }

  private int number() {
    if (!next.matches("[0-9]{1,9}")) {
      throw invalid("a number is missing");
    }
    return Integer.parseInt(take());
  }

  private void expect(String token) {
    if (!skip(token)) {
      throw invalid(next.isEmpty() ? token + " is missing" : next + " is out of place");
    }
  }

  private boolean skip(String token) {
    boolean found = next.equalsIgnoreCase(token);
    if (found) {
      take();
    }
    return found;
  }

  private String take() {
    String taken = next;
    next = tokens.find() ? tokens.group(1) : "";
    return taken;
  }

  private InlayException invalid(String problem) {
    return new InlayException(
        ErrorCode.INVALID_ARGUMENT, "'%s' is not a type: %s".formatted(text, problem));
  }
}
