package dev.inlay.connector.spark.column;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.TimestampType;

/** What becomes of a TIMESTAMP(9), since Spark's timestamps count microseconds. */
public enum Nanoseconds {
  /** It is a timestamp, and a value with finer digits is an error. */
  FAIL,
  /** It is a timestamp without those digits. */
  TRUNCATE,
  /** It is a string with all of them. */
  TEXT;

  public static final long PER_MICROSECOND = 1000;

  public static boolean areIn(DataType type) {
    return type == TimestampType.NANOS || type == TimestampType.NANOS_ZONED;
  }
}
