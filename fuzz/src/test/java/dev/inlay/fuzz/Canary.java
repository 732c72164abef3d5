package dev.inlay.fuzz;

import dev.inlay.engine.error.InlayException;
import dev.inlay.jdbc.support.SqlErrors;
import java.util.function.Supplier;

/** A secret that a target plants in its input, and looks for in all that a user is shown. */
public final class Canary {
  public static final String SECRET = "q7Zx3Kv9Wm";

  private Canary() {}

  /** Fails if the work's result, or the error that the driver would make of it, has the secret. */
  public static void guard(Supplier<String> work) {
    try {
      requireHidden(work.get());
    } catch (InlayException e) {
      for (Throwable shown = SqlErrors.translate(e); shown != null; shown = shown.getCause()) {
        requireHidden(shown.toString());
      }
      throw e;
    }
  }

  /** The fuzzer learns the strings that code compares, and so may spell the secret itself. */
  public static boolean isIn(String text) {
    return text.contains(SECRET);
  }

  private static void requireHidden(String shown) {
    if (isIn(shown)) {
      throw new AssertionError("A secret is shown in: " + shown);
    }
  }
}
