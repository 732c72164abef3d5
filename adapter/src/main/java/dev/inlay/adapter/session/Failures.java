package dev.inlay.adapter.session;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.lake.storage.Secrets;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sees that whatever goes wrong reaches the user as an {@link InlayException}. */
final class Failures {
  private Failures() {}

  static <T extends @Nullable Object> T translating(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      throw translate(e);
    }
  }

  private static InlayException translate(Throwable failure) {
    // Calcite wraps what is thrown through it, in messages that hold whole plans.
    Throwable root = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof InlayException own) {
        return own;
      }
      root = cause;
    }
    if (root instanceof StackOverflowError) {
      return Limit.SQL_DEPTH.exceededBy("The statement, which overflowed the stack,");
    }
    String summary = Secrets.hide(root.toString()).lines().findFirst().orElse("");
    return new InlayException(
        ErrorCode.INTERNAL,
        "Internal error: " + summary.substring(0, Math.min(summary.length(), 200)),
        failure);
  }
}
