package dev.inlay.lake.text.value;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteCursor;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads true and false, in any case. */
final class Booleans {
  private static final int LOWER_CASE = 0x20202020;
  private static final int TRUE = ByteCursor.intAt(Bytes.utf8("true").array(), 0);
  private static final int FALS = ByteCursor.intAt(Bytes.utf8("fals").array(), 0);

  /** As spreadsheets save them in other languages, always in capitals. */
  private static final Set<String> LOCAL_TRUE =
      Set.of(
          "WAHR",
          "VRAI",
          "VERDADERO",
          "VERDADEIRO",
          "VERO",
          "WAAR",
          "SANT",
          "SAND",
          "SANN",
          "TOSI",
          "PRAWDA",
          "PRAVDA",
          "IGAZ",
          "ИСТИНА",
          "DOĞRU");

  private static final Set<String> LOCAL_FALSE =
      Set.of(
          "FALSCH",
          "FAUX",
          "FALSO",
          "ONWAAR",
          "FALSKT",
          "FALSK",
          "USANN",
          "EPÄTOSI",
          "FAŁSZ",
          "NEPRAVDA",
          "HAMIS",
          "ЛОЖЬ",
          "YANLIŞ");

  private Booleans() {}

  /** The English for another language's TRUE or FALSE, or null. */
  static @Nullable String translate(String text) {
    if (LOCAL_TRUE.contains(text)) {
      return "true";
    }
    return LOCAL_FALSE.contains(text) ? "false" : null;
  }

  /** 1, 0, or -1 for other text. */
  static int read(byte[] text, int from, int to) {
    int word = to - from < Integer.BYTES ? 0 : ByteCursor.intAt(text, from) | LOWER_CASE;
    if (word == TRUE && to - from == "true".length()) {
      return 1;
    }
    return word == FALS && to - from == "false".length() && (text[to - 1] | 0x20) == 'e' ? 0 : -1;
  }

  static Vector convert(BytesVector texts, Respelling rare) {
    DataType type = SimpleType.BOOLEAN;
    Function<String, @Nullable Object> parser = rare.then(Boxed.asCast(type));
    long[] values = new long[texts.size()];
    for (int row = 0; row < values.length; row++) {
      if (!texts.isNull(row)) {
        int value = read(texts.data(), texts.starts()[row], texts.ends()[row]);
        values[row] = value >= 0 ? value : (Long) Boxed.parse(texts, row, type, parser);
      }
    }
    return new LongVector(values, texts.nulls(), values.length);
  }
}
