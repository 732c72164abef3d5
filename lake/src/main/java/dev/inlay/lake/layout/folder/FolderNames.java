package dev.inlay.lake.layout.folder;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.DataType;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.storage.PercentEscapes;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Spells the names of partition folders, so that they read back as what they stand for. */
public final class FolderNames {
  /** The column that date-labelled folders add. */
  public static final String DATE_KEY = "partition_date";

  /** The column that their hourly folders add. */
  public static final String HOUR_KEY = "partition_hour";

  /** How many folders spell a day. */
  public static final int DAY_DEPTH = 3;

  /** What Hive escapes, what Windows forbids, and the plus that some read as a space. */
  private static final String UNSAFE = "\"#'*/:=?\\{[]^<>|+\u007f";

  /** The limit of ext4, XFS, APFS and HDFS. It holds everywhere, so that a table can be copied. */
  private static final int MAX_BYTES = 255;

  private static final int MAX_QUOTED = 40;
  private static final int MAX_YEAR = 9999;

  private FolderNames() {}

  /** One name, which is not hidden and holds no separator, whatever the key and the text. */
  public static String hive(String key, @Nullable String text) {
    String name =
        (FileFormats.isHidden(key) ? escapeAt(0, key) : escape(key))
            + "="
            + (text == null ? HiveLabel.NULL_MARKER : value(text));
    int bytes = name.getBytes(StandardCharsets.UTF_8).length;
    if (bytes > MAX_BYTES) {
      throw new InlayException(
          ErrorCode.LIMIT_EXCEEDED,
          "A value of the partition key %s is too long for a folder's name: '%s...' takes %s bytes, and the limit is %s"
              .formatted(key, name.substring(0, MAX_QUOTED), bytes, MAX_BYTES));
    }
    return name;
  }

  /** The key that a name gives a value, or null if it is no Hive folder's. */
  public static @Nullable String keyOf(String name) {
    HiveLabel label = HiveLabel.parse(name);
    return label == null ? null : label.key();
  }

  /** The type that a key has if this Hive folder is its only one. */
  public static DataType typeOf(String name) {
    return requireNonNull(HiveLabel.parse(name)).type();
  }

  /** The three folders of a day. */
  public static String day(long epochDay) {
    if (epochDay < LocalDate.of(0, 1, 1).toEpochDay()
        || epochDay > LocalDate.of(MAX_YEAR, 12, 31).toEpochDay()) {
      throw new InlayException(
          ErrorCode.INVALID_DATETIME, "DATE_FOLDERS takes only the years 0 to " + MAX_YEAR);
    }
    LocalDate day = LocalDate.ofEpochDay(epochDay);
    return String.format(
        Locale.ROOT,
        "year_%04d/month_%02d/day_%02d",
        day.getYear(),
        day.getMonthValue(),
        day.getDayOfMonth());
  }

  /** Whether a folder of this name in a day's folder is one of its frames. */
  public static boolean isFrame(String name) {
    return name.startsWith("as_at_");
  }

  private static String value(String text) {
    Long number = Spellings.integer(text);
    if (number != null && !number.toString().equals(text)) {
      return escapeAt(text.indexOf('0'), text);
    }
    // DuckDB takes the word NULL for a NULL too.
    if (text.equals(HiveLabel.NULL_MARKER) || text.equalsIgnoreCase("NULL")) {
      return escapeAt(0, text);
    }
    // Windows drops these from the end of a name.
    return text.endsWith(".") || text.endsWith(" ")
        ? escapeAt(text.length() - 1, text)
        : escape(text);
  }

  private static String escape(String text) {
    return PercentEscapes.encode(text, each -> each < ' ' || UNSAFE.indexOf(each) >= 0);
  }

  /** Escapes one more character, which is ASCII. */
  private static String escapeAt(int at, String text) {
    return escape(text.substring(0, at))
        + PercentEscapes.encode(text.substring(at, at + 1), each -> true)
        + escape(text.substring(at + 1));
  }
}
