package dev.inlay.adapter.model;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.storage.Secrets;
import java.util.function.Supplier;

/**
 * Where something stands in a model.
 *
 * @param key the way down to it, such as {@code schemas[0].operand}; empty for the whole model
 * @param line 0 if it is not known
 */
public record Place(String file, String key, int line) {
  /** Each value of a model keeps its own way down, so a longer one is cut. */
  private static final int MAX_KEY_LENGTH = 200;

  Place member(String name) {
    return down(key.isEmpty() ? name : "." + name);
  }

  Place item(int index) {
    return down("[" + index + "]");
  }

  private Place down(String step) {
    if (key.length() > MAX_KEY_LENGTH) {
      return this;
    }
    String way = key + step;
    return new Place(
        file, way.length() > MAX_KEY_LENGTH ? way.substring(0, MAX_KEY_LENGTH) + "..." : way, line);
  }

  Place onLine(int other) {
    return new Place(file, key, other);
  }

  InlayException mistake(String problem) {
    return new InlayException(ErrorCode.BAD_MODEL, this + ": " + Secrets.hide(problem));
  }

  /** Does what the model asks for here, and adds this place to any error. */
  <T> T blaming(Supplier<T> work) {
    try {
      return work.get();
    } catch (InlayException e) {
      throw new InlayException(e.code(), this + ": " + e.getMessage(), e);
    }
  }

  @Override
  public String toString() {
    return file + (line > 0 ? ", line " + line : "") + (key.isEmpty() ? "" : ", at " + key);
  }
}
