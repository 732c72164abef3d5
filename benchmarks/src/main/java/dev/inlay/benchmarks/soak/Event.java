package dev.inlay.benchmarks.soak;

import java.util.Locale;

/** What a soak counts. */
public enum Event {
  /** An answer was read to its end, and was right. */
  ANSWERED,
  /** Among those, a sort that spilled. */
  SPILLED,
  CANCELLED,
  TIMED_OUT,
  /** A statement failed because VACUUM had removed one of its files. */
  LOST_A_FILE,
  ABANDONED,
  RECONNECTED,
  APPENDED,
  OPTIMIZED,
  VACUUMED;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
