package dev.inlay.planner.dialect.syntax;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.SimpleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/** A quoted path in FROM, or a call of {@code read_parquet} or its like. It has no operands. */
public final class PathsOperator extends SqlSpecialOperator {
  /** The functions, each with the format that it reads. */
  public static final Map<String, String> FUNCTIONS =
      Map.ofEntries(
          Map.entry("read_parquet", "parquet"),
          Map.entry("parquet_scan", "parquet"),
          Map.entry("read_csv", "csv"),
          Map.entry("read_csv_auto", "csv"),
          Map.entry("read_json", "jsonl"),
          Map.entry("read_json_auto", "jsonl"),
          Map.entry("read_ndjson", "jsonl"),
          Map.entry("read_ndjson_auto", "jsonl"),
          Map.entry("read_jsonl", "jsonl"),
          Map.entry("iceberg_scan", "iceberg"),
          Map.entry("delta_scan", "delta"));

  private final List<Argument> arguments;
  private final @Nullable String format;
  private final Map<String, Object> options;

  /** What the text has in the place of a path. */
  sealed interface Argument {}

  record Quoted(String path) implements Argument {}

  /** Its value is a path, or a list of them. */
  record Parameter(int index) implements Argument {}

  PathsOperator(List<Argument> arguments) {
    this(null, arguments, Map.of());
  }

  PathsOperator(@Nullable String function, List<Argument> arguments, Map<String, Object> options) {
    super(nameOf(function), SqlKind.OTHER);
    this.arguments = List.copyOf(arguments);
    this.format = function == null ? null : FUNCTIONS.get(getName());
    this.options = options;
  }

  static boolean isNamed(String function) {
    return FUNCTIONS.containsKey(function.toLowerCase(Locale.ROOT));
  }

  private static String nameOf(@Nullable String function) {
    return function == null || function.equalsIgnoreCase("parquet_scan")
        ? "read_parquet"
        : function.toLowerCase(Locale.ROOT);
  }

  /** Null for a quoted path. */
  public @Nullable String format() {
    return format;
  }

  /** Each value is text, a number, a boolean, or a list or map of those. */
  public Map<String, Object> options() {
    return options;
  }

  public boolean takesParameters() {
    return arguments.stream().anyMatch(Parameter.class::isInstance);
  }

  public List<String> paths(List<Constant> parameters) {
    List<String> paths = new ArrayList<>();
    for (Argument argument : arguments) {
      if (argument instanceof Parameter parameter) {
        paths.addAll(pathsIn(parameters.get(parameter.index())));
      } else {
        paths.add(((Quoted) argument).path());
      }
    }
    return paths;
  }

  /** The table's name when it has no alias: {@code orders} for {@code 'sub/orders.parquet'}. */
  public String defaultAlias() {
    if (arguments.size() > 1 || !(arguments.get(0) instanceof Quoted quoted)) {
      return getName();
    }
    String name = quoted.path().substring(quoted.path().lastIndexOf('/') + 1);
    int dot = name.indexOf('.');
    String stem = dot < 0 ? name : name.substring(0, dot);
    return stem.isEmpty() ? getName() : stem;
  }

  private static List<String> pathsIn(Constant bound) {
    Object value = bound.value();
    if (value == null) {
      throw new InlayException(ErrorCode.MISSING_PARAMETER, "The path's parameter has no value");
    }
    if (bound.type() == SimpleType.VARCHAR) {
      return List.of(value.toString());
    }
    if (bound.type() instanceof ListType list
        && list.element() == SimpleType.VARCHAR
        && value instanceof List<?> paths
        && !paths.isEmpty()) {
      return paths.stream()
          .flatMap(path -> pathsIn(new Constant(path, SimpleType.VARCHAR)).stream())
          .toList();
    }
    throw new InlayException(
        ErrorCode.TYPE_MISMATCH,
        "The path's parameter must be text or a list of at least one text, not " + bound.type());
  }
}
