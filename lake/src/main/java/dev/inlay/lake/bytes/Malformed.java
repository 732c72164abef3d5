package dev.inlay.lake.bytes;

/**
 * Bytes that break the format. Whoever knows the file and the column turns this into an error for
 * the user.
 */
public final class Malformed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Malformed(String problem) {
    super(problem);
  }

  public Malformed(String problem, Throwable cause) {
    super(problem, cause);
  }

  /** Throws unless the condition holds. */
  public static void require(boolean condition, String problem) {
    if (!condition) {
      throw new Malformed(problem);
    }
  }
}
