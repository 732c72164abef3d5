package dev.inlay.adapter.session;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import dev.inlay.engine.memory.ByteSizes;
import dev.inlay.lake.parquet.write.Codec;
import dev.inlay.lake.write.TextOptions;
import dev.inlay.lake.write.WriteOptions;
import dev.inlay.lake.write.WriteOptions.IfExists;
import dev.inlay.planner.dialect.syntax.Command;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks the options of COPY and OPTIMIZE, as far as that needs no table. */
final class OptionReader {
  private static final List<String> FORMATS =
      List.of("parquet", "csv", "tsv", "jsonl", "ndjson", "json", "iceberg");
  private static final List<String> CODECS =
      List.of("zstd", "snappy", "gzip", "none", "uncompressed");

  /** DuckDB's other names for the same options. */
  private static final Map<String, Name> SYNONYMS =
      Map.of(
          "CODEC",
          Name.COMPRESSION,
          "FILE_SIZE_BYTES",
          Name.FILE_SIZE,
          "DELIM",
          Name.DELIMITER,
          "SEP",
          Name.DELIMITER,
          "SEPARATOR",
          Name.DELIMITER,
          "NULLSTR",
          Name.NULL,
          "DATE_FORMAT",
          Name.DATEFORMAT,
          "TIMESTAMP_FORMAT",
          Name.TIMESTAMPFORMAT);

  private enum Name {
    FORMAT,
    COMPRESSION,
    COMPRESSION_LEVEL,
    ROW_GROUP_SIZE,
    FILE_SIZE,
    BLOOM,
    INDEX,
    PARTITION_BY,
    DATE_FOLDERS,
    OVERWRITE,
    APPEND,
    HEADER,
    DELIMITER,
    QUOTE,
    ESCAPE,
    NULL,
    NEW_LINE,
    FORCE_QUOTE,
    ESCAPE_FORMULAS,
    DATEFORMAT,
    TIMESTAMPFORMAT
  }

  private final Map<Name, List<String>> given = new EnumMap<>(Name.class);

  private OptionReader(String verb, Set<Name> allowed, List<Command.Option> options) {
    List<String> known = allowed.stream().map(Name::name).toList();
    for (Command.Option option : options) {
      String word = option.name().toUpperCase(Locale.ROOT);
      Name name = known.contains(word) ? Name.valueOf(word) : SYNONYMS.get(word);
      if (name == null || !allowed.contains(name)) {
        throw invalid(
            "%s has no option '%s'.%s\nIts options are %s"
                .formatted(
                    verb, option.name(), Suggestions.hint(word, known), String.join(", ", known)));
      }
      if (given.put(name, option.values()) != null) {
        throw invalid("The option " + name + " is given twice");
      }
    }
  }

  static WriteOptions read(Command.Copy copy) {
    return new OptionReader(copy.verb(), EnumSet.allOf(Name.class), copy.options()).read();
  }

  static WriteOptions read(Command.Optimize optimize) {
    return new OptionReader(
            optimize.verb(), EnumSet.range(Name.COMPRESSION, Name.INDEX), optimize.options())
        .read();
  }

  private WriteOptions read() {

    Codec compression = compression();
    return new WriteOptions(
        format(),
        compression,
        level(compression == null ? Codec.ZSTD : compression),
        count(Name.ROW_GROUP_SIZE, Integer.MAX_VALUE),
        size(Name.FILE_SIZE),
        columns(Name.PARTITION_BY),
        single(Name.DATE_FOLDERS, "one column"),
        columns(Name.BLOOM),
        columns(Name.INDEX),
        ifExists(),
        text());
  }

  private @Nullable String format() {
    String format = choice(Name.FORMAT, FORMATS);
    return format != null && format.endsWith("json") ? "jsonl" : format;
  }

  private TextOptions text() {
    return new TextOptions(
        given.keySet().stream()
            .filter(name -> name.compareTo(Name.HEADER) >= 0)
            .map(Name::name)
            .toList(),
        given.containsKey(Name.HEADER) ? flag(Name.HEADER) : null,
        unescaped(Name.DELIMITER),
        character(Name.QUOTE),
        character(Name.ESCAPE),
        single(Name.NULL, "one text"),
        lineEnd(),
        columns(Name.FORCE_QUOTE),
        given.containsKey(Name.ESCAPE_FORMULAS) ? flag(Name.ESCAPE_FORMULAS) : null,
        single(Name.DATEFORMAT, "one pattern"),
        single(Name.TIMESTAMPFORMAT, "one pattern"));
  }

  /** As in DuckDB, plain text may spell a tab or a line's end with a backslash. */
  private @Nullable String unescaped(Name name) {
    String text = single(name, "one text");
    return text == null
        ? null
        : text.replace("\\t", "\t").replace("\\r", "\r").replace("\\n", "\n");
  }

  private @Nullable String lineEnd() {
    String end = unescaped(Name.NEW_LINE);
    if (end != null && !List.of("\n", "\r\n", "\r").contains(end)) {
      throw invalid(misfit(Name.NEW_LINE, "'\\n', '\\r\\n' or '\\r'"));
    }
    return end;
  }

  private @Nullable Character character(Name name) {
    String expected = "one ASCII punctuation mark";
    String text = single(name, expected);
    if (text != null && !text.matches("\\p{Punct}")) {
      throw invalid(misfit(name, expected));
    }
    return text == null ? null : text.charAt(0);
  }

  private @Nullable Codec compression() {
    String codec = choice(Name.COMPRESSION, CODECS);
    if (codec == null) {
      return null;
    }
    return codec.equals("uncompressed")
        ? Codec.NONE
        : Codec.valueOf(codec.toUpperCase(Locale.ROOT));
  }

  private @Nullable Integer level(Codec compression) {
    if (compression.maxLevel() == 0 && given.containsKey(Name.COMPRESSION_LEVEL)) {
      throw invalid(
          "COMPRESSION_LEVEL goes with zstd or gzip, not with "
              + compression.name().toLowerCase(Locale.ROOT));
    }
    return count(Name.COMPRESSION_LEVEL, compression.maxLevel());
  }

  private IfExists ifExists() {
    boolean overwrite = flag(Name.OVERWRITE);
    boolean append = flag(Name.APPEND);
    if (overwrite && append) {
      throw invalid("Give OVERWRITE or APPEND, not both");
    }
    if (overwrite) {
      return IfExists.OVERWRITE;
    }
    return append ? IfExists.APPEND : IfExists.FAIL;
  }

  private boolean flag(Name name) {
    if (List.of().equals(given.get(name))) {
      return true;
    }
    String value = choice(name, List.of("true", "false", "1", "0"));
    return "true".equals(value) || "1".equals(value);
  }

  private @Nullable String choice(Name name, List<String> choices) {
    String expected = "one of " + String.join(", ", choices);
    String text = single(name, expected);
    if (text == null) {
      return null;
    }
    String word = text.toLowerCase(Locale.ROOT);
    if (!choices.contains(word)) {
      throw invalid(misfit(name, expected) + "." + Suggestions.hint(word, choices));
    }
    return word;
  }

  private @Nullable Integer count(Name name, int max) {
    String expected = "a whole number from 1 to " + max;
    String text = single(name, expected);
    if (text == null) {
      return null;
    }
    int count;
    try {
      count = new BigDecimal(text).intValueExact();
    } catch (NumberFormatException | ArithmeticException e) {
      count = 0;
    }
    if (count < 1 || count > max) {
      throw invalid(misfit(name, expected));
    }
    return count;
  }

  private @Nullable Long size(Name name) {
    String expected = "a size such as 64MB";
    String text = single(name, expected);
    try {
      return text == null ? null : ByteSizes.parse(text);
    } catch (IllegalArgumentException e) {
      throw invalid(misfit(name, expected));
    }
  }

  private List<String> columns(Name name) {
    List<String> columns = given.getOrDefault(name, List.of());
    if (given.containsKey(name) && columns.isEmpty()) {
      throw invalid(misfit(name, "a list of columns"));
    }
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String column : columns) {
      if (!seen.add(column)) {
        throw invalid("The option " + name + " names '" + column + "' twice");
      }
    }
    return List.copyOf(columns);
  }

  private @Nullable String single(Name name, String expected) {
    List<String> values = given.get(name);
    if (values != null && values.size() != 1) {
      throw invalid(misfit(name, expected));
    }
    return values == null ? null : values.get(0);
  }

  private String misfit(Name name, String expected) {
    List<String> values = given.getOrDefault(name, List.of());
    return "The option "
        + name
        + " takes "
        + expected
        + (values.isEmpty() ? "" : ", not '" + String.join(", ", values) + "'");
  }

  private static InlayException invalid(String message) {
    return new InlayException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
