package dev.inlay.lake.text.value;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rewrites a value that is not in its plain form. */
interface Respelling {
  Respelling NONE = text -> text;

  /** The value as JSON or ISO 8601 has it, or null if the text spells none. */
  @Nullable String plain(String text);

  /** A parser of plain forms, as one of all forms. */
  default Function<String, @Nullable Object> then(Function<String, @Nullable Object> parser) {
    return text -> {
      String plain = plain(text);
      return plain == null ? null : parser.apply(plain);
    };
  }
}
