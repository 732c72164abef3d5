package dev.inlay.engine.type;

/**
 * The few forms in which values are held. Kernels and operators branch on this, not on the type.
 */
public enum Representation {
  /**
   * A whole number: integers, booleans as 0 and 1, unscaled decimals, and dates, times and
   * intervals as counts of their unit. Boxed as a {@code Long}, or as a {@code BigInteger} only
   * when no long can hold it.
   */
  EXACT,
  /** Boxed as a {@code Double}. A REAL is a double that a float can hold. */
  FLOATING,
  /** Boxed as {@link Bytes}. Text is UTF-8. */
  BYTES,
  /** Boxed as a {@code List} of the elements. A map is a list of key and value structs. */
  LIST,
  /** Boxed as a {@code List} of the fields. */
  STRUCT
}
