package dev.inlay.lake.parquet.metadata;

import java.util.regex.Pattern;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The faults of the program that wrote a file, told from the name that it left in the footer. */
record Writer(
    boolean chainsDeltaPages,
    boolean misordersBinaryDecimals,
    boolean misstatesCategoricals,
    boolean miscountsRows) {
  private static final Pattern BEFORE_MR_1_8 =
      Pattern.compile("parquet-mr(?: version 1\\.[0-7]\\..*)?");
  private static final Pattern BEFORE_ARROW_4 =
      Pattern.compile("parquet-cpp(?:-arrow)? version [0-3]\\..*");
  private static final Pattern BEFORE_ARROW_12 =
      Pattern.compile("parquet-cpp(?:-arrow)? version (?:\\d|1[01])\\..*");

  /**
   * The first faults are PARQUET-246; PARQUET-1655; and ARROW-12513, GH-15042 and GH-34106. As for
   * the last, fastparquet derives each part's footer from that of the whole data set.
   */
  static Writer of(@Nullable String createdBy) {
    String name = createdBy == null ? "" : createdBy;
    return new Writer(
        BEFORE_MR_1_8.matcher(name).matches(),
        BEFORE_ARROW_4.matcher(name).matches(),
        BEFORE_ARROW_12.matcher(name).matches(),
        name.startsWith("fastparquet"));
  }

  /**
   * Whether the statistics of a chunk and its pages may leave out some rows. Arrow's did when it
   * was given text as a dictionary array, which the chunk does not tell from other coded text.
   */
  boolean mayMisstate(ColumnMetaData column) {
    return misstatesCategoricals
        && column.getType() == Type.BYTE_ARRAY
        && (column.getEncodings().contains(Encoding.PLAIN_DICTIONARY)
            || column.getEncodings().contains(Encoding.RLE_DICTIONARY));
  }
}
