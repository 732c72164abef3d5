package dev.inlay.connector.spark.task;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;

/** The lake's advice is for a connection. Spark has no REFRESH, and never plans again by itself. */
public final class Remedies {
  private static final String REFRESH = "Try REFRESH";
  private static final String LOAD = "Try loading the table again";

  private Remedies() {}

  public static InlayException forSpark(InlayException error) {
    if (error.code() != ErrorCode.SCHEMA_CHANGED) {
      return error;
    }
    String message = String.valueOf(error.getMessage());
    return new InlayException(
        error.code(), message.contains(REFRESH) ? forSpark(message) : message + ". " + LOAD, error);
  }

  static String forSpark(String message) {
    return message.replace(REFRESH, LOAD);
  }
}
