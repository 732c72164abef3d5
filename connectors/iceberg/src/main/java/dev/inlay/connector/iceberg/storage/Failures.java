package dev.inlay.connector.iceberg.storage;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import java.io.IOException;
import java.util.Objects;

/** The errors of a table that cannot be read. */
public final class Failures {
  private static final int MAX_REASON_LENGTH = 300;

  /** Work in Iceberg's library, which has many exceptions for bad input. */
  public interface Parsing<T> {
    T run() throws IOException;
  }

  private Failures() {}

  public static <T> T parsing(String place, Parsing<T> work) {
    try {
      return work.run();
    } catch (InlayException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      String reason = Objects.toString(e.getMessage(), "it is cut short or damaged");
      throw new InlayException(
          ErrorCode.CORRUPT_FILE,
          "%s is not valid Iceberg metadata: %s".formatted(place, brief(reason)),
          e);
    }
  }

  public static InlayException unsupported(String place, String feature) {
    return new InlayException(
        ErrorCode.UNSUPPORTED,
        "%s uses %s, which Inlay does not support".formatted(place, feature));
  }

  /** The start of somebody else's message, which may quote a whole document. */
  public static String brief(String message) {
    String line = message.lines().findFirst().orElse("");
    return line.length() > MAX_REASON_LENGTH ? line.substring(0, MAX_REASON_LENGTH) + "..." : line;
  }
}
