package dev.inlay.lake.text.value;

import dev.inlay.engine.function.cast.ValueParser;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.Vector;
import java.time.ZoneOffset;

/**
 * Reads a scalar type from text. No digit is dropped: what the type cannot hold is {@link Unfit}.
 */
public interface Converter {
  /** NULL rows stay NULL. A result of the type VARCHAR is the argument itself. */
  Vector convert(BytesVector texts);

  /** For values as JSON and ISO 8601 spell them. A timestamp without an offset is in UTC. */
  static Converter of(DataType type) {
    if (type == SimpleType.VARCHAR) {
      return texts -> texts;
    }
    if (Types.isFloating(type)) {
      return texts -> Numbers.floating(texts, type);
    }
    if (Types.isExactNumber(type)) {
      return texts -> Numbers.exact(texts, type);
    }
    if (Types.isDateOrTimestamp(type)) {
      return texts -> IsoMoment.convert(texts, type);
    }
    return texts ->
        Boxed.convert(texts, type, text -> ValueParser.parse(text, type, ZoneOffset.UTC));
  }
}
