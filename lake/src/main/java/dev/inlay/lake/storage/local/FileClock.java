package dev.inlay.lake.storage.local;

import dev.inlay.lake.storage.Background;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * The clock that stamps files. It moves in ticks, and two writes within one look like one, so what
 * is read before the tick ends cannot be trusted.
 *
 * @param tick in nanoseconds, on file systems that keep fractions of a second
 */
record FileClock(long tick) {
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

  /** The longest in use, that of Windows. */
  private static final long COARSE_TICK = TimeUnit.MILLISECONDS.toNanos(16);

  /** From 6.13 on, Linux gives a new time to any write that follows a look at the old one. */
  private static final Pattern EXACT_KERNEL =
      Pattern.compile("Linux (?:6\\.(?:1[3-9]|[2-9]\\d)|[7-9]\\.|\\d\\d\\.).*");

  static final FileClock SYSTEM =
      of(System.getProperty("os.name") + " " + System.getProperty("os.version"));

  static FileClock of(String system) {
    return new FileClock(EXACT_KERNEL.matcher(system).matches() ? 0 : COARSE_TICK);
  }

  /** Waits until a stamp's tick is over. */
  void awaitEndOf(long stamp) {
    try {
      TimeUnit.NANOSECONDS.sleep(
          left(stamp, TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis())));
    } catch (InterruptedException e) {
      throw Background.interrupted(e);
    }
  }

  /** A stamp that is far ahead is by another machine's clock, and no wait would help. */
  long left(long stamp, long now) {
    long length = stamp % SECOND == 0 ? SECOND + COARSE_TICK : tick;
    long left = stamp + length - now;
    return left > 0 && left <= 2 * length ? left : 0;
  }
}
