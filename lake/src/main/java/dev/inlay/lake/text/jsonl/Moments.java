package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.format.FormatOptions;
import dev.inlay.lake.text.value.Converter;
import dev.inlay.lake.text.value.IsoMoment;
import java.util.regex.Pattern;

/** How dates and times are written in strings. */
record Moments() {
  static final Moments ISO = new Moments();

  private static final Pattern TIME =
      Pattern.compile("([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,9})?");

  static Moments of(FormatOptions given) {
    return ISO;
  }

  /** The type that a string spells. The range includes its quotes. */
  DataType typeOf(JsonScanner json, int from, int to) {
    byte[] data = json.data();
    DataType moment = new IsoMoment().typeOf(data, from + 1, to - 1);
    if (moment != null) {
      return moment;
    }
    return TIME.matcher(json.excerpt(from + 1, to - 1)).matches()
        ? SimpleType.TIME
        : SimpleType.VARCHAR;
  }

  Converter converter(DataType type) {
    return Converter.of(type);
  }
}
