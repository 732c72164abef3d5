package dev.inlay.lake.format;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a user says of a table's files. Names match without case. A value is a String, a Boolean, a
 * Number, or a List or Map of those. Each option may have several names, and is taken once.
 */
public final class FormatOptions {
  /** A file's first bytes tell which it has. */
  private static final List<String> COMPRESSIONS =
      List.of("auto", "auto_detect", "infer", "none", "uncompressed", "gzip", "zstd");

  private final Map<String, Object> left = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> known = new LinkedHashSet<>();

  FormatOptions(Map<String, ?> given) {
    given.forEach(
        (name, value) -> {
          if (left.put(name, value) != null) {
            throw invalid(name, "is given twice");
          }
        });
  }

  public static FormatOptions none() {
    return new FormatOptions(Map.of());
  }

  /** Sets a format up, and fails if it has no use for one of the options. */
  public static FileFormat apply(Map<String, ?> given, FileFormat format) {
    FormatOptions options = new FormatOptions(given);
    FileFormat configured = format.configure(options);
    options.takeGeneral();
    if (!options.left.isEmpty()) {
      String name = options.left.keySet().iterator().next();
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "Unknown option '%s' for %s files.%s"
              .formatted(name, format.extensions().get(0), Suggestions.hint(name, options.known)));
    }
    return configured;
  }

  /** DuckDB's options for any format concern the table, or ask for what is done anyway. */
  private void takeGeneral() {
    flag("union_by_name"); // Columns are always matched by name.
    flag("hive_partitioning");
    flag("filename");
    flag("auto_detect"); // What is spelled out is never guessed.
    String compression = text("compression");
    if (compression != null && !COMPRESSIONS.contains(compression.toLowerCase(Locale.ROOT))) {
      throw invalid(
          "compression",
          "takes one of %s, not '%s'".formatted(String.join(", ", COMPRESSIONS), compression));
    }
  }

  /** The value that has one of these names, or null. */
  public @Nullable Object take(String... names) {
    Object value = null;
    for (String name : names) {
      known.add(name);
      Object given = left.remove(name);
      if (given != null && value != null) {
        throw invalid(names[0], "is given twice");
      }
      value = given == null ? value : given;
    }
    return value;
  }

  public @Nullable String text(String... names) {
    Object value = take(names);
    if (value == null || value instanceof String) {
      return (String) value;
    }
    throw invalid(names[0], "takes text, not " + value);
  }

  public @Nullable Boolean flag(String... names) {
    Object value = take(names);
    return value == null
        ? null
        : switch (value.toString().toLowerCase(Locale.ROOT)) {
          case "true", "1" -> true;
          case "false", "0" -> false;
          default -> throw invalid(names[0], "takes true or false, not " + value);
        };
  }

  public @Nullable Long number(String... names) {
    Object value = take(names);
    try {
      return value == null ? null : new BigDecimal(value.toString()).longValueExact();
    } catch (NumberFormatException | ArithmeticException e) {
      throw invalid(names[0], "takes a whole number, not " + value);
    }
  }

  public static InlayException invalid(String name, String problem) {
    return new InlayException(ErrorCode.INVALID_ARGUMENT, "The option " + name + " " + problem);
  }
}
