package dev.inlay.lake.format;

import org.jspecify.annotations.Nullable;

/** The sidecar of {@code x.parquet} is {@code _x.parquet.idx}, which no engine takes for data. */
public final class SidecarNames {
  private static final String PREFIX = "_";
  private static final String SUFFIX = ".idx";

  private SidecarNames() {}

  public static String of(String dataName) {
    return PREFIX + dataName + SUFFIX;
  }

  /** The name of the data file that a sidecar of this name is for, or null if it is no sidecar. */
  public static @Nullable String dataName(String name) {
    return name.startsWith(PREFIX)
            && name.endsWith(SUFFIX)
            && name.length() > PREFIX.length() + SUFFIX.length()
        ? name.substring(PREFIX.length(), name.length() - SUFFIX.length())
        : null;
  }
}
