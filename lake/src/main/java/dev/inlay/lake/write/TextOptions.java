package dev.inlay.lake.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.lake.text.write.CsvStyle;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The options of COPY that only text formats have. One that was not given is null or empty.
 *
 * @param given the names of those that were
 * @param forceQuote columns, or a star for all
 */
public record TextOptions(
    List<String> given,
    @Nullable Boolean header,
    @Nullable String delimiter,
    @Nullable Character quote,
    @Nullable Character escape,
    @Nullable String nullText,
    @Nullable String lineEnd,
    List<String> forceQuote,
    @Nullable Boolean escapeFormulas,
    @Nullable String dateFormat,
    @Nullable String timestampFormat) {
  /** Fails if any but these was given. */
  void allowOnly(List<String> allowed, String format) {
    for (String name : given) {
      if (!allowed.contains(name)) {
        throw new InlayException(
            ErrorCode.INVALID_ARGUMENT,
            "The option %s goes with csv or tsv, but the FORMAT is %s".formatted(name, format));
      }
    }
  }

  CsvStyle csvStyle(String usualDelimiter, List<Field> columns) {
    Set<Integer> quoted = new HashSet<>();
    if (forceQuote.equals(List.of("*"))) {
      IntStream.range(0, columns.size()).forEach(quoted::add);
    } else {
      forceQuote.forEach(name -> quoted.add(Columns.find(name, columns, "FORCE_QUOTE")));
    }
    char quoting = Objects.requireNonNullElse(quote, '"');
    return new CsvStyle(
        !Boolean.FALSE.equals(header),
        Objects.requireNonNullElse(delimiter, usualDelimiter),
        quoting,
        Objects.requireNonNullElse(escape, quoting),
        Objects.requireNonNullElse(nullText, ""),
        Objects.requireNonNullElse(lineEnd, "\n"),
        quoted,
        !Boolean.FALSE.equals(escapeFormulas));
  }

  /** The pattern of {@code strftime} for values of a type, if one was given. */
  @Nullable String patternOf(DataType type) {
    if (type == SimpleType.DATE) {
      return dateFormat;
    }
    return type instanceof TimestampType ? timestampFormat : null;
  }
}
