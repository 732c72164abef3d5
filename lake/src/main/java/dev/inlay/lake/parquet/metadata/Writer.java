package dev.inlay.lake.parquet.metadata;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The faults of the program that wrote a file, told from the name that it left in the footer. */
record Writer(boolean chainsDeltaPages, boolean misordersBinaryDecimals) {
  private static final Pattern BEFORE_MR_1_8 =
      Pattern.compile("parquet-mr(?: version 1\\.[0-7]\\..*)?");
  private static final Pattern BEFORE_ARROW_4 =
      Pattern.compile("parquet-cpp(?:-arrow)? version [0-3]\\..*");

  /** The faults are PARQUET-246 and PARQUET-1655. */
  static Writer of(@Nullable String createdBy) {
    String name = createdBy == null ? "" : createdBy;
    return new Writer(
        BEFORE_MR_1_8.matcher(name).matches(), BEFORE_ARROW_4.matcher(name).matches());
  }
}
