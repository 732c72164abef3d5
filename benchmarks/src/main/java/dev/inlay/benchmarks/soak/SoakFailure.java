package dev.inlay.benchmarks.soak;

/** A wrong answer, an error that had no cause, or growth. */
public final class SoakFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SoakFailure(String message) {
    super(message);
  }

  SoakFailure(String message, Throwable cause) {
    super(message + ": " + cause, cause);
  }
}
