package dev.inlay.lake.text.value;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.Vector;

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
    if (Types.isNumber(type)) {
      return texts -> new Numbers(texts, type, '.', Respelling.NONE).convert();
    }
    if (type == SimpleType.BOOLEAN) {
      return texts -> Booleans.convert(texts, Respelling.NONE);
    }
    if (Types.isDateOrTimestamp(type)) {
      return texts -> IsoMoment.convert(texts, type, Respelling.NONE);
    }
    return texts -> Boxed.convert(texts, type, Boxed.asCast(type));
  }
}
