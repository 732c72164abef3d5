package dev.inlay.engine.error;

import java.util.Locale;

/** The stated bounds on what Inlay accepts. {@code docs/limits.md} lists each by its name. */
public enum Limit {
  SQL_LENGTH(16 << 20, "characters"),
  SQL_DEPTH(1024, "levels"),
  SQL_CHAIN(100_000, "tokens"),
  PLAN_SIZE(2_000_000, "parts"),
  IN_LIST(1_000_000, "values"),
  PLANNING_TIME(30, "seconds"),
  RECURSION(2_000_000, "rounds"),

  FOOTER_SIZE(256 << 20, "bytes"),
  COLUMNS(100_000, "columns"),
  NESTING_DEPTH(200, "levels"),
  VALUE_SIZE(1 << 30, "bytes"),

  LINE_LENGTH(128 << 20, "bytes"),
  FOLDER_DEPTH(64, "levels"),
  GLOB_EXPANSION(1_000_000, "paths"),
  PATH_LENGTH(8192, "characters"),
  LINK_REPEATS(1000, "links");

  private final long most;
  private final String unit;

  Limit(long most, String unit) {
    this.most = most;
    this.unit = unit;
  }

  public long most() {
    return most;
  }

  /** The name in messages and in the manual. */
  public String title() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Fails if the amount is past the limit. See {@link #exceededBy}. */
  public void check(long amount, String subject) {
    if (amount > most) {
      throw exceededBy(subject);
    }
  }

  /** The subject starts a sentence and names the place: "The footer of a.parquet". */
  public InlayException exceededBy(String subject) {
    return new InlayException(
        ErrorCode.LIMIT_EXCEEDED,
        String.format(
            Locale.ROOT, "%s is past the limit %s (%,d %s)", subject, title(), most, unit));
  }
}
