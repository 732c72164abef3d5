package dev.inlay.connector.spark.request;

import dev.inlay.connector.spark.column.Nanoseconds;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import dev.inlay.engine.function.cast.ValueParser;
import dev.inlay.engine.function.json.Json;
import dev.inlay.engine.memory.MemoryBudget;
import dev.inlay.engine.period.Period;
import dev.inlay.engine.period.PeriodText;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.runtime.Warnings;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.format.FormatChoice;
import dev.inlay.lake.managed.TableVersion;
import dev.inlay.lake.option.Option;
import dev.inlay.lake.storage.StorageKey;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.address.Address;
import java.io.Serializable;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A reader's options. They may hold secrets, so they have no text. */
public final class ReadOptions implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final Option<String> PATH = text("path", "The table's file, folder or pattern.");
  private static final Option<String> PATHS =
      text("paths", "Several of those, as Spark lists them.");
  private static final Option<String> TABLE =
      text("table", "A table's name in the lake at the path.");
  private static final Option<String> FORMAT = text("format", "The format to read the files in.");
  private static final Option<String> PERIOD = text("period", "What would follow FOR.");
  private static final Option<String> TIMESTAMP =
      text("timestamp", "The moment whose version is read.");
  private static final Option<Long> VERSION =
      new Option<>(
          "version",
          null,
          "Delta's version, or Iceberg's snapshot id.",
          "a whole number",
          Long::parseLong);
  private static final Option<Nanoseconds> NANOSECONDS =
      new Option<>(
          "nanoseconds",
          "fail",
          "What becomes of a timestamp's digits beyond the microsecond.",
          "fail, truncate or text",
          text -> Nanoseconds.valueOf(text.toUpperCase(Locale.ROOT)));
  private static final Option<Long> DRIVER_FOOTERS =
      new Option<>(
          "driver_footers",
          "1000",
          "With more files than this, the driver leaves their footers to the tasks.",
          "a whole number from 0",
          text -> Integer.toUnsignedLong(Integer.parseUnsignedInt(text)));

  private static final List<String> KEYS =
      Stream.concat(
              Stream.of(
                      PATH,
                      PATHS,
                      TABLE,
                      FORMAT,
                      PERIOD,
                      TIMESTAMP,
                      VERSION,
                      NANOSECONDS,
                      DRIVER_FOOTERS,
                      Option.TODAY,
                      Option.TIMEZONE,
                      Option.PUSHDOWN,
                      Option.MEMORY_LIMIT,
                      Option.SCHEMA_FILES,
                      Option.METADATA_TTL,
                      Option.SKIP_CORRUPT_FILES,
                      Option.INDEX_DIR,
                      Option.INDEX_MAX_SELECTIVITY)
                  .map(Option::key),
              Stream.of(StorageKey.values()).map(StorageKey::toString))
          .toList();

  private final Properties keys = new Properties();
  private final TreeMap<String, String> ofFormat = new TreeMap<>();

  /**
   * Checks every value, so that no task is the first to fail on one.
   *
   * @param given with names in lower case
   * @param zone the session's
   */
  public ReadOptions(Map<String, String> given, String zone, Supplier<Configuration> hadoop) {
    Option.TIMEZONE.put(keys, ZoneId.of(zone, ZoneId.SHORT_IDS));
    given.forEach((key, value) -> add(key, value, given.containsKey(FORMAT.key())));
    // A pattern or a link may lead wherever the job itself can read.
    Option.EXTERNAL_PATHS.put(keys, true);
    String indexes = Option.INDEX_DIR.textIn(keys);
    HadoopKeys.addTo(keys, Stream.concat(paths().stream(), Stream.ofNullable(indexes)), hadoop);
    StorageOptions storage = lake().storage();
    if (indexes != null && !Address.isAbsolute(indexes)) {
      // Executors have another working directory.
      Option.INDEX_DIR.put(keys, Address.of(indexes, storage).path());
    }
    Stream.of(Option.TIMEZONE, Option.TODAY, Option.PUSHDOWN, Option.MEMORY_LIMIT, DRIVER_FOOTERS)
        .filter(option -> option.textIn(keys) != null)
        .forEach(option -> option.valueIn(keys));
  }

  private void add(String key, @Nullable String value, boolean hasFormat) {
    if (value == null) {
      return;
    }
    if (KEYS.contains(key)) {
      keys.setProperty(key, value);
    } else if (hasFormat) {
      ofFormat.put(key, value);
    } else {
      throw invalid(
          "Unknown option '%s'.%s\nThe options of CSV and JSONL need the option format"
              .formatted(key, Suggestions.hint(key, KEYS)));
    }
  }

  /** At least one. */
  public List<String> paths() {
    List<String> paths = new ArrayList<>(Stream.ofNullable(PATH.textIn(keys)).toList());
    String several = PATHS.textIn(keys);
    if (several != null) {
      Json.parse(several).children().forEach(path -> paths.add(path.text()));
    }
    if (paths.isEmpty() || paths.stream().anyMatch(String::isBlank)) {
      throw new InlayException(
          ErrorCode.BAD_LOCATION, "The reader needs a path, as in load(\"/data/orders\")");
    }
    return paths;
  }

  public @Nullable String table() {
    return TABLE.textIn(keys);
  }

  public @Nullable FormatChoice format() {
    String name = FORMAT.textIn(keys);
    Map<String, Object> options = new TreeMap<>();
    ofFormat.forEach(
        (key, text) ->
            options.put(
                key,
                text.matches("(?s)\\s*[\\[{].*") && Json.isValid(text)
                    ? plain(Json.parse(text))
                    : text));
    return name == null ? null : new FormatChoice(name, options);
  }

  public @Nullable Period period() {
    String text = PERIOD.textIn(keys);
    return text == null ? null : PeriodText.parse(text, PERIOD.key());
  }

  /** Unless it is pinned, each call reads the clock. */
  public LocalDate today() {
    return Option.TODAY.textIn(keys) == null ? LocalDate.now(zone()) : Option.TODAY.valueIn(keys);
  }

  public TableVersion version() {
    String time = TIMESTAMP.textIn(keys);
    if (time == null) {
      return VERSION.textIn(keys) == null
          ? TableVersion.LATEST
          : new TableVersion.Numbered(VERSION.valueIn(keys));
    }
    if (VERSION.textIn(keys) != null) {
      throw invalid("The options version and timestamp cannot both be given");
    }
    TimestampType instant = TimestampType.MICROS_ZONED;
    try {
      return new TableVersion.AsOf(
          Temporals.toInstant(ValueParser.parse(time, instant, zone()), instant));
    } catch (InlayException e) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "The option timestamp takes a moment such as 2024-03-04 10:30, not '%s'".formatted(time),
          e);
    }
  }

  public LakeOptions lake() {
    return Option.lakeOptions(keys);
  }

  public boolean pushdown() {
    return Option.PUSHDOWN.valueIn(keys);
  }

  public Nanoseconds nanoseconds() {
    return NANOSECONDS.valueIn(keys);
  }

  public long driverFooters() {
    return DRIVER_FOOTERS.valueIn(keys);
  }

  /** For one piece of work in this JVM, which an interrupt stops. */
  public QueryContext newContext(int threads) {
    return new QueryContext(
        threads,
        new MemoryBudget(Option.MEMORY_LIMIT.valueIn(keys)),
        new Cancellation(Duration.ZERO),
        new Counters(),
        new Warnings());
  }

  private ZoneId zone() {
    return Option.TIMEZONE.valueIn(keys);
  }

  /** Spark's options are text, so lists and maps are written in JSON. */
  private static Object plain(Json value) {
    if (value.kind() == Json.Kind.OBJECT) {
      Map<String, Object> members = new LinkedHashMap<>();
      for (int i = 0; i < value.keys().size(); i++) {
        members.put(value.keys().get(i), plain(value.children().get(i)));
      }
      return members;
    }
    return value.kind() == Json.Kind.ARRAY
        ? value.children().stream().map(ReadOptions::plain).toList()
        : value.text();
  }

  private static Option<String> text(String key, String description) {
    return new Option<>(key, null, description, "text", Function.identity());
  }

  private static InlayException invalid(String problem) {
    return new InlayException(ErrorCode.INVALID_ARGUMENT, problem);
  }
}
