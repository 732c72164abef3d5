package dev.inlay.lake.catalog;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import java.util.Optional;
import java.util.function.Supplier;

/** Keeps one unreadable table from hiding the others. Whoever uses that table gets the error. */
final class Tolerance {
  private Tolerance() {}

  /** The result, or nothing if a file or folder could not be read. */
  static <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (InlayException e) {
      if (e.code() == ErrorCode.CANCELLED || e.code() == ErrorCode.TIMEOUT) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
