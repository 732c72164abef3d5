package dev.inlay.lake.text.csv;

import dev.inlay.engine.function.time.Strptime;
import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.format.FormatOptions;
import dev.inlay.lake.text.value.Convention;
import dev.inlay.lake.text.value.Spelling;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the user says of CSV files, under DuckDB's names. What is null is guessed.
 *
 * @param guesses false if the defaults stand in for all guesses
 * @param sampleRows how many rows give the types, beyond those of the sample
 */
record CsvOptions(
    @Nullable Integer separator,
    @Nullable Integer quote,
    @Nullable Integer escape,
    int comment,
    @Nullable Boolean header,
    @Nullable Long skip,
    @Nullable Charset encoding,
    List<Bytes> nulls,
    Spelling spelling,
    StatedColumns columns,
    boolean padsWithNulls,
    @Nullable Boolean keepsEmptyRows,
    boolean guesses,
    long sampleRows) {
  static final CsvOptions NONE = of(FormatOptions.none());

  static CsvOptions of(FormatOptions given) {
    Integer separator = character(given, "delim", "sep", "delimiter", "separator");
    Integer quote = character(given, "quote");
    Integer escape = character(given, "escape");
    int comment = Objects.requireNonNullElse(character(given, "comment"), Dialect.NONE);
    if (separator != null
        && separator != Dialect.NONE
        && (separator.equals(quote) || separator.equals(escape) || separator == comment)) {
      throw FormatOptions.invalid("delim", "must differ from quote, escape and comment");
    }
    Long skip = given.number("skip");
    if (skip != null && skip < 0) {
      throw FormatOptions.invalid("skip", "must not be negative");
    }
    boolean guesses = !Boolean.FALSE.equals(given.flag("auto_detect"));
    return new CsvOptions(
        separator,
        quote,
        escape,
        comment,
        given.flag("header"),
        skip,
        encoding(given.text("encoding")),
        nulls(given.take("nullstr", "null")),
        spelling(given),
        StatedColumns.of(given, guesses),
        Boolean.TRUE.equals(given.flag("null_padding")),
        given.flag("keep_empty_rows"),
        guesses,
        sampleRows(given.number("sample_size")));
  }

  private static @Nullable Integer character(FormatOptions given, String... names) {
    String text = given.text(names);
    if (text == null) {
      return null;
    }
    String plain = text.equals("\\t") ? "\t" : text;
    if (plain.isEmpty()) {
      return Dialect.NONE;
    }
    int character = plain.charAt(0);
    if (plain.length() > 1 || character > Byte.MAX_VALUE || Words.isBreak(character)) {
      throw FormatOptions.invalid(names[0], "takes one ASCII character, not '" + text + "'");
    }
    return character;
  }

  private static @Nullable Charset encoding(@Nullable String name) {
    if (name == null) {
      return null;
    }
    Charset charset;
    try {
      charset = Charset.forName(name.replaceFirst("(?i)^latin[-_]", "latin"));
    } catch (IllegalArgumentException e) {
      throw FormatOptions.invalid("encoding", "names no known encoding: '" + name + "'");
    }
    String ascii = "\t\n\r \"',;|09AZaz";
    boolean extendsAscii =
        new String(Bytes.utf8(ascii).array(), charset).equals(ascii)
            && !charset.name().contains("2022");
    if (!extendsAscii && !charset.name().startsWith("UTF-16")) {
      throw FormatOptions.invalid("encoding", "takes UTF-16 or an extension of ASCII, not " + name);
    }
    return charset;
  }

  private static List<Bytes> nulls(@Nullable Object given) {
    List<String> texts = given == null ? List.of("") : StatedColumns.texts("nullstr", given);
    return texts.stream().map(Bytes::utf8).toList();
  }

  private static Spelling spelling(FormatOptions given) {
    String point = given.text("decimal_separator");
    String thousands = given.text("thousands");
    if (point != null && !point.matches("[.,]")) {
      throw FormatOptions.invalid("decimal_separator", "takes '.' or ',', not '" + point + "'");
    }
    if (thousands != null && (!thousands.matches("[^\\p{Alnum}+-]?") || thousands.equals(point))) {
      throw FormatOptions.invalid("thousands", "takes one mark other than the decimal separator");
    }
    Convention numbers = null;
    if (",".equals(point) || ".".equals(thousands)) {
      numbers = Convention.EUROPEAN;
    } else if (".".equals(point) || ",".equals(thousands)) {
      numbers = Convention.AMERICAN;
    }
    return new Spelling(
        numbers,
        thousands,
        format(given.text("dateformat", "date_format")),
        format(given.text("timestampformat", "timestamp_format")));
  }

  private static Strptime.@Nullable Format format(@Nullable String notation) {
    return notation == null ? null : Strptime.Format.of(notation);
  }

  private static long sampleRows(@Nullable Long given) {
    if (given != null && given < 1 && given != -1) {
      throw FormatOptions.invalid("sample_size", "takes a number of rows, or -1 for all");
    }
    return given == null ? 0 : given == -1 ? Long.MAX_VALUE : given;
  }
}
