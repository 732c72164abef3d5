package dev.inlay.engine.type;

/**
 * Micro- or nanoseconds since 1970-01-01 00:00. The count may exceed a long, so neither unit limits
 * the range. A zoned timestamp is an instant, counted in UTC and shown in the session's zone.
 */
public enum TimestampType implements DataType {
  MICROS(6, false),
  NANOS(9, false),
  MICROS_ZONED(6, true),
  NANOS_ZONED(9, true);

  private final int precision;
  private final boolean zoned;

  TimestampType(int precision, boolean zoned) {
    this.precision = precision;
    this.zoned = zoned;
  }

  /** The coarsest type that keeps this many digits of a second. */
  public static TimestampType of(int precision, boolean zoned) {
    if (precision > 6) {
      return zoned ? NANOS_ZONED : NANOS;
    }
    return zoned ? MICROS_ZONED : MICROS;
  }

  public int precision() {
    return precision;
  }

  public boolean zoned() {
    return zoned;
  }

  public long unitsPerSecond() {
    return precision == 6 ? 1_000_000L : 1_000_000_000L;
  }

  @Override
  public Representation representation() {
    return Representation.EXACT;
  }

  @Override
  public String toString() {
    return (precision == 6 ? "TIMESTAMP" : "TIMESTAMP(9)") + (zoned ? " WITH TIME ZONE" : "");
  }
}
