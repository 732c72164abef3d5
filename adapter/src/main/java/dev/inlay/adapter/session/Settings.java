package dev.inlay.adapter.session;

import dev.inlay.engine.period.Period;
import dev.inlay.engine.period.PeriodText;
import dev.inlay.lake.catalog.LakeOptions;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What a session is opened with.
 *
 * @param memoryLimit in bytes, for all of the session's statements together
 * @param today the day that FOR counts from, or null to read the clock at each execution
 * @param pushdown false leaves a scan nothing but its columns, which must not change any row
 * @param defaultPeriod what would follow FOR, for date-labelled tables without it; null for all
 *     days
 * @param write whether statements may change files
 */
public record Settings(
    String location,
    int threads,
    long memoryLimit,
    Path tempDir,
    ZoneId zone,
    @Nullable LocalDate today,
    boolean pushdown,
    @Nullable String defaultPeriod,
    LakeOptions lake,
    boolean write) {
  /** For a session that only reads. */
  public Settings(
      String location,
      int threads,
      long memoryLimit,
      Path tempDir,
      ZoneId zone,
      @Nullable LocalDate today,
      boolean pushdown,
      @Nullable String defaultPeriod,
      LakeOptions lake) {
    this(
        location, threads, memoryLimit, tempDir, zone, today, pushdown, defaultPeriod, lake, false);
  }

  @Nullable Period period() {
    return defaultPeriod == null ? null : PeriodText.parse(defaultPeriod, "default_period");
  }
}
