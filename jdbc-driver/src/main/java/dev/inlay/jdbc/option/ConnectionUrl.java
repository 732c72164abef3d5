package dev.inlay.jdbc.option;

import static java.util.Objects.requireNonNull;

import dev.inlay.adapter.session.Settings;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import dev.inlay.lake.catalog.LakeOptions;
import java.sql.DriverPropertyInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A location, with the keys that the URL and the properties set. */
public final class ConnectionUrl {
  public static final String PREFIX = "jdbc:inlay:";

  /** The key that takes the place of a location. */
  private static final String MODEL = "model";

  private final String location;
  private final Map<String, String> given;

  private ConnectionUrl(String location, Map<String, String> given) {
    this.location = location;
    this.given = given;
  }

  public static boolean accepts(String url) {
    return url.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
  }

  /** The URL wins over the properties, in which tools put keys of their own and empty fields. */
  public static ConnectionUrl parse(String url, @Nullable Properties properties) {
    Map<String, String> given = new HashMap<>();
    if (properties != null) {
      BiConsumer<Object, Object> add =
          (key, value) -> {
            if (!value.toString().isBlank()) {
              given.put(normalize(key.toString()), value.toString().strip());
            }
          };
      // The first pass sees the defaults of the properties, the second their values that are not
      // text.
      properties.stringPropertyNames().forEach(key -> add.accept(key, properties.getProperty(key)));
      properties.forEach(add);
    }
    List<String> parts = List.of(url.substring(PREFIX.length()).split(";", -1));
    for (String part : parts.subList(1, parts.size())) {
      if (!part.isBlank()) {
        String[] pair = part.split("=", 2);
        String key = knownKey(pair[0]);
        if (key.equals(MODEL) && !parts.get(0).isBlank()) {
          throw new InlayException(
              ErrorCode.BAD_LOCATION, "The URL names both a location and a model");
        }
        given.put(key, pair.length == 2 ? pair[1].strip() : "");
      }
    }
    boolean byModel = parts.get(0).isBlank() && given.containsKey(MODEL);
    return new ConnectionUrl(byModel ? MODEL + "=" + given.get(MODEL) : parts.get(0), given);
  }

  public Settings settings() {
    if (location.isBlank()) {
      throw new InlayException(
          ErrorCode.BAD_LOCATION, "The URL names no location, as in " + PREFIX + "/data/lake");
    }
    return new Settings(
        location,
        value(Option.THREADS),
        value(Option.MEMORY_LIMIT),
        value(Option.TEMP_DIR),
        value(Option.TIMEZONE),
        text(Option.TODAY) == null ? null : value(Option.TODAY),
        value(Option.PUSHDOWN),
        text(Option.DEFAULT_PERIOD),
        new LakeOptions(
            value(Option.SCHEMA_FILES),
            value(Option.METADATA_TTL),
            value(Option.SKIP_CORRUPT_FILES),
            value(Option.EXTERNAL_PATHS)));
  }

  public DriverPropertyInfo[] describe() {
    return Option.ALL.stream()
        .map(option -> option.describe(text(option)))
        .toArray(DriverPropertyInfo[]::new);
  }

  private <T> T value(Option<T> option) {
    return option.parse(requireNonNull(text(option)));
  }

  private @Nullable String text(Option<?> option) {
    return given.getOrDefault(option.key(), option.defaultText());
  }

  private static String knownKey(String spelling) {
    String key = normalize(spelling);
    List<String> keys = Option.ALL.stream().map(Option::key).toList();
    if (!keys.contains(key) && !key.equals(MODEL)) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "Unknown key '"
              + spelling.strip()
              + "' in the URL."
              + Suggestions.hint(key, keys)
              + "\nThe keys are "
              + String.join(", ", keys));
    }
    return key;
  }

  private static String normalize(String key) {
    return key.strip().toLowerCase(Locale.ROOT);
  }
}
