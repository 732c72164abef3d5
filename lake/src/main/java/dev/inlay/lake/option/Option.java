package dev.inlay.lake.option;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.memory.ByteSizes;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.index.IndexOptions;
import dev.inlay.lake.storage.Secrets;
import dev.inlay.lake.storage.StorageKey;
import dev.inlay.lake.storage.StorageOptions;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key of the driver's URL. Spark's reader takes some of them as options.
 *
 * @param defaultText the default, as a user would write it; null if the description explains it
 * @param expected completes the sentence "The key takes ..."
 * @param parser throws if the text is not a value
 */
public record Option<T>(
    String key,
    @Nullable String defaultText,
    String description,
    String expected,
    Function<String, T> parser) {
  private static final String COUNT = "a whole number from 1";
  private static final String BOOLEAN = "true or false";

  public static final Option<Integer> THREADS =
      new Option<>(
          "threads",
          Integer.toString(Runtime.getRuntime().availableProcessors()),
          "How many threads a statement may use. By default, one for each core.",
          COUNT,
          Option::parseCount);

  public static final Option<Long> MEMORY_LIMIT =
      new Option<>(
          "memory_limit",
          Long.toString(Runtime.getRuntime().maxMemory() / 2),
          "The memory that the connection's statements may hold. By default, half the heap.",
          "a size such as 512MB or 2GiB",
          ByteSizes::parse);

  public static final Option<Path> TEMP_DIR =
      new Option<>(
          "temp_dir",
          System.getProperty("java.io.tmpdir"),
          "The folder for rows that do not fit in memory_limit.",
          "a folder",
          Path::of);

  public static final Option<ZoneId> TIMEZONE =
      new Option<>(
          "timezone",
          "UTC",
          "The zone in which instants are shown and split into days.",
          "a zone such as Europe/Paris or +02:00",
          ZoneId::of);

  public static final Option<LocalDate> TODAY =
      new Option<>(
          "today",
          null,
          "The date that FOR counts from. By default, the clock's date at each execution.",
          "a date such as 2024-03-13",
          LocalDate::parse);

  public static final Option<Boolean> PUSHDOWN =
      new Option<>(
          "pushdown",
          "true",
          "False turns off all pruning and answers from metadata. The rows stay the same.",
          BOOLEAN,
          Option::parseBoolean);

  public static final Option<Integer> SCHEMA_FILES =
      new Option<>(
          "schema_files",
          "200",
          "How many of a table's files are read to find its columns.",
          COUNT,
          Option::parseCount);

  public static final Option<String> DEFAULT_PERIOD =
      new Option<>(
          "default_period",
          null,
          "The period of date-labelled tables that are named without FOR. By default, all days.",
          "a period such as TODAY or LAST 7 DAYS",
          Function.identity());
  public static final Option<Duration> METADATA_TTL =
      new Option<>(
          "metadata_ttl",
          "0",
          "How long the listing of a folder may be used again.",
          "seconds, or a time such as 500ms, 30s, 5m or 1h",
          Option::parseDuration);
  public static final Option<Boolean> SKIP_CORRUPT_FILES =
      new Option<>(
          "skip_corrupt_files",
          "false",
          "True skips a file whose footer is unreadable, with a warning.",
          BOOLEAN,
          Option::parseBoolean);
  public static final Option<Boolean> WRITE =
      new Option<>(
          "write",
          "false",
          "True allows COPY, OPTIMIZE, VACUUM, CREATE INDEX and DROP INDEX.",
          BOOLEAN,
          Option::parseBoolean);
  public static final Option<Boolean> EXTERNAL_PATHS =
      new Option<>(
          "external_paths",
          "false",
          "True lets SQL name paths outside the location.",
          BOOLEAN,
          Option::parseBoolean);

  public static final Option<String> INDEX_DIR =
      new Option<>(
          "index_dir",
          null,
          "The folder, a path or a URI, for sidecar indexes. By default, each lies beside its data.",
          "a path or a URI",
          Option::parseLocation);

  public static final Option<Double> INDEX_MAX_SELECTIVITY =
      new Option<>(
          "index_max_selectivity",
          Double.toString(IndexOptions.DEFAULTS.maxSelectivity()),
          "Above this share of a file's rows, a query scans the file and does not use its index.",
          "a number from 0 to 1",
          Option::parseShare);

  public static final List<Option<?>> ALL =
      Stream.<Option<?>>concat(
              Stream.of(
                  THREADS,
                  MEMORY_LIMIT,
                  TEMP_DIR,
                  TIMEZONE,
                  TODAY,
                  PUSHDOWN,
                  SCHEMA_FILES,
                  DEFAULT_PERIOD,
                  METADATA_TTL,
                  SKIP_CORRUPT_FILES,
                  WRITE,
                  EXTERNAL_PATHS,
                  INDEX_DIR,
                  INDEX_MAX_SELECTIVITY),
              Arrays.stream(StorageKey.values()).map(Option::of))
          .toList();

  /** The key of a storage setting, which has no default of ours. */
  public static Option<?> of(StorageKey key) {
    return key.kind() == StorageKey.Kind.FLAG
        ? new Option<>(key.toString(), null, key.description(), BOOLEAN, Option::parseBoolean)
        : new Option<>(key.toString(), null, key.description(), "text", Function.identity());
  }

  /** What the keys say of finding and reading tables. */
  public static LakeOptions lakeOptions(Properties given) {
    return new LakeOptions(
        SCHEMA_FILES.valueIn(given),
        METADATA_TTL.valueIn(given),
        SKIP_CORRUPT_FILES.valueIn(given),
        EXTERNAL_PATHS.valueIn(given),
        storageOptions(given),
        new IndexOptions(
            INDEX_DIR.textIn(given) == null ? null : INDEX_DIR.valueIn(given),
            INDEX_MAX_SELECTIVITY.valueIn(given)));
  }

  private static StorageOptions storageOptions(Properties given) {
    Map<StorageKey, String> values = new EnumMap<>(StorageKey.class);
    for (StorageKey key : StorageKey.values()) {
      if (!given.getProperty(key.toString(), "").isEmpty()) {
        values.put(key, of(key).valueIn(given).toString());
      }
    }
    return new StorageOptions(values);
  }

  /** Sets the key, or with null removes it. */
  public void put(Properties keys, @Nullable Object value) {
    if (value == null) {
      keys.remove(key);
    } else {
      keys.setProperty(key, value.toString());
    }
  }

  /** The key's text, or else that of its default. */
  public @Nullable String textIn(Properties keys) {
    return keys.getProperty(key, defaultText);
  }

  /** For a key that is set or has a default. */
  public T valueIn(Properties keys) {
    return parse(requireNonNull(textIn(keys)));
  }

  private T parse(String text) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "The key " + key + " takes " + expected + ", not '" + Secrets.hideInSetting(text) + "'",
          e);
    }
  }

  public boolean isFlag() {
    return expected.equals(BOOLEAN);
  }

  private static int parseCount(String text) {
    int count = Integer.parseInt(text);
    require(count > 0);
    return count;
  }

  private static String parseLocation(String text) {
    require(!text.isBlank());
    return text;
  }

  private static double parseShare(String text) {
    double share = new BigDecimal(text).doubleValue();
    require(share >= 0 && share <= 1);
    return share;
  }

  private static boolean parseBoolean(String text) {
    require(text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
    return Boolean.parseBoolean(text);
  }

  private static Duration parseDuration(String text) {
    Matcher time =
        Pattern.compile("(\\d+(?:\\.\\d+)?) *(ms|s|m|min|h|d|)")
            .matcher(text.toLowerCase(Locale.ROOT));
    require(time.matches());
    TimeUnit unit =
        switch (time.group(2)) {
          case "ms" -> TimeUnit.MILLISECONDS;
          case "m", "min" -> TimeUnit.MINUTES;
          case "h" -> TimeUnit.HOURS;
          case "d" -> TimeUnit.DAYS;
          default -> TimeUnit.SECONDS;
        };
    return Duration.ofNanos((long) (Double.parseDouble(time.group(1)) * unit.toNanos(1)));
  }

  private static void require(boolean valid) {
    if (!valid) {
      throw new IllegalArgumentException();
    }
  }
}
