package dev.inlay.lake.text.value;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.function.cast.ValueParser;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import java.time.ZoneOffset;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The slow way to a vector, for rare types and for batches with a rare spelling. */
final class Boxed {
  private Boxed() {}

  /** A parser that reads what CAST does. */
  static Function<String, @Nullable Object> asCast(DataType type) {
    return text -> {
      try {
        return type.isNested() ? null : ValueParser.parse(text, type, ZoneOffset.UTC);
      } catch (InlayException e) {
        return null;
      }
    };
  }

  /** The parser refuses a text by returning null, or by an ArithmeticException. */
  static Vector convert(
      BytesVector texts, DataType type, Function<String, @Nullable Object> parser) {
    VectorBuilder values = VectorBuilder.of(type);
    for (int row = 0; row < texts.size(); row++) {
      values.appendValue(texts.isNull(row) ? null : parse(texts, row, type, parser));
    }
    return values.build();
  }

  static Object parse(
      BytesVector texts, int row, DataType type, Function<String, @Nullable Object> parser) {
    Object value;
    try {
      value = parser.apply(texts.text(row));
    } catch (ArithmeticException e) {
      value = null;
    }
    if (value == null) {
      throw new Unfit(texts, row, type);
    }
    return value;
  }
}
