package dev.inlay.lake.text.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.engine.function.time.Strptime;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.vector.BytesBuilder;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.VectorBuilder;
import dev.inlay.lake.format.FormatOptions;
import dev.inlay.lake.text.value.Converter;
import dev.inlay.lake.text.value.IsoMoment;
import dev.inlay.lake.text.value.Unfit;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How dates and times are written in strings: as ISO 8601 has them, or in the user's formats. */
record Moments(Strptime.@Nullable Format dateFormat, Strptime.@Nullable Format timestampFormat) {
  static final Moments ISO = new Moments(null, null);

  private static final int YEAR_DIGITS = 4;
  private static final Pattern TIME =
      Pattern.compile("([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,9})?");

  static Moments of(FormatOptions given) {
    return new Moments(
        format(given.text("dateformat", "date_format")),
        format(given.text("timestampformat", "timestamp_format")));
  }

  private static Strptime.@Nullable Format format(@Nullable String notation) {
    return notation == null || notation.equalsIgnoreCase("iso")
        ? null
        : Strptime.Format.of(notation);
  }

  /** The type that a string spells. The range includes its quotes. */
  DataType typeOf(JsonScanner json, int from, int to) {
    byte[] data = json.data();
    if (!equals(ISO)) {
      // Some writers escape every slash.
      String text = new String(data, from + 1, to - from - 2, UTF_8).replace("\\/", "/");
      if (read(dateFormat, text) != null) {
        return SimpleType.DATE;
      }
      if (timestampFormat != null && read(timestampFormat, text) != null) {
        return timestampFormat.type();
      }
    }
    DataType moment = new IsoMoment().typeOf(data, from + 1, to - 1);
    if (moment != null) {
      return moment;
    }
    return TIME.matcher(json.excerpt(from + 1, to - 1)).matches()
        ? SimpleType.TIME
        : SimpleType.VARCHAR;
  }

  Converter converter(DataType type) {
    Converter plain = Converter.of(type);
    if (!Types.isDateOrTimestamp(type)) {
      return plain;
    }
    return texts -> plain.convert(withWholeYears(equals(ISO) ? texts : asIso(texts), type));
  }

  /** CAST would take the 03 of 03/04/20 for a year. */
  private static BytesVector withWholeYears(BytesVector texts, DataType type) {
    for (int row = 0; row < texts.size(); row++) {
      int digits = 0;
      while (digits < Math.min(YEAR_DIGITS, texts.length(row))
          && Character.isDigit(texts.data()[texts.starts()[row] + digits])) {
        digits++;
      }
      if (digits > 0 && digits < YEAR_DIGITS) {
        throw new Unfit(texts, row, type);
      }
    }
    return texts;
  }

  private BytesVector asIso(BytesVector texts) {
    VectorBuilder iso = new BytesBuilder();
    for (int row = 0; row < texts.size(); row++) {
      iso.appendValue(texts.isNull(row) ? null : Bytes.utf8(asIso(texts.text(row))));
    }
    return (BytesVector) iso.build();
  }

  private String asIso(String text) {
    Instant date = read(dateFormat, text);
    Instant moment = date == null ? read(timestampFormat, text) : date;
    return moment == null ? text : moment.toString();
  }

  private static @Nullable Instant read(Strptime.@Nullable Format format, String text) {
    try {
      return format == null ? null : format.read(text);
    } catch (DateTimeException e) {
      return null;
    }
  }
}
