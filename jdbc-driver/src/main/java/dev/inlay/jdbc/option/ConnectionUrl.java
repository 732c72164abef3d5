package dev.inlay.jdbc.option;

import dev.inlay.adapter.session.Settings;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import dev.inlay.lake.option.Option;
import dev.inlay.lake.storage.Secrets;
import dev.inlay.lake.storage.StorageKey;
import java.sql.DriverPropertyInfo;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A location, with the keys that the URL and the properties set. */
public final class ConnectionUrl {
  public static final String PREFIX = "jdbc:inlay:";

  /** The key that takes the place of a location. */
  private static final String MODEL = "model";

  private final String text;
  private final String location;
  private final Properties given;

  private ConnectionUrl(String text, String location, Properties given) {
    this.text = text;
    this.location = location;
    this.given = given;
  }

  public static boolean accepts(String url) {
    return url.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
  }

  /** The URL wins over the properties, in which tools put keys of their own and empty fields. */
  public static ConnectionUrl parse(String url, @Nullable Properties properties) {
    Properties given = new Properties();
    if (properties != null) {
      BiConsumer<Object, Object> add =
          (key, value) -> {
            if (!value.toString().isBlank()) {
              given.setProperty(normalize(key.toString()), value.toString().strip());
            }
          };
      // The first pass sees the defaults of the properties, the second their values that are not
      // text.
      properties.stringPropertyNames().forEach(key -> add.accept(key, properties.getProperty(key)));
      properties.forEach(add);
    }
    List<String> parts = List.of(url.substring(PREFIX.length()).split(";", -1));
    for (int i = 1; i < parts.size(); i++) {
      String part = parts.get(i);
      if (!part.isBlank()) {
        String[] pair = part.split("=", 2);
        String key = knownKey(pair[0], parts.subList(0, i));
        if (key.equals(MODEL) && !parts.get(0).isBlank()) {
          throw new InlayException(
              ErrorCode.BAD_LOCATION, "The URL names both a location and a model");
        }
        given.setProperty(key, pair.length == 2 ? pair[1].strip() : "");
      }
    }
    boolean byModel = parts.get(0).isBlank() && given.containsKey(MODEL);
    return new ConnectionUrl(
        withoutSecrets(url),
        byModel ? MODEL + "=" + given.getProperty(MODEL) : parts.get(0),
        given);
  }

  /** The same keys, with the location that the URL left out. */
  public ConnectionUrl at(String place) {
    if (!location.isBlank()) {
      throw new InlayException(
          ErrorCode.BAD_LOCATION,
          "The URL names a location already, so " + place + " is one too many");
    }
    return new ConnectionUrl(
        PREFIX + Secrets.hideInSetting(place) + text.substring(PREFIX.length()), place, given);
  }

  /** What {@code getURL} shows, which holds no secret. */
  public String text() {
    return text;
  }

  private static String withoutSecrets(String url) {
    return Arrays.stream(url.split(";", -1))
        .filter(part -> !StorageKey.namesSecret(normalize(part.split("=", 2)[0])))
        .map(Secrets::hideInSetting)
        .collect(Collectors.joining(";"));
  }

  public Settings settings() {
    if (location.isBlank()) {
      throw new InlayException(
          ErrorCode.BAD_LOCATION, "The URL names no location, as in " + PREFIX + "/data/lake");
    }
    return new Settings(
        location,
        Option.THREADS.valueIn(given),
        Option.MEMORY_LIMIT.valueIn(given),
        Option.TEMP_DIR.valueIn(given),
        Option.TIMEZONE.valueIn(given),
        Option.TODAY.textIn(given) == null ? null : Option.TODAY.valueIn(given),
        Option.PUSHDOWN.valueIn(given),
        Option.DEFAULT_PERIOD.textIn(given),
        Option.lakeOptions(given),
        Option.WRITE.valueIn(given));
  }

  private DriverPropertyInfo describe(Option<?> option) {
    DriverPropertyInfo info = new DriverPropertyInfo(option.key(), option.textIn(given));
    info.description = option.description();
    if (option.isFlag()) {
      info.choices = new String[] {"true", "false"};
    }
    return info;
  }

  public DriverPropertyInfo[] describe() {
    DriverPropertyInfo model = new DriverPropertyInfo(MODEL, given.getProperty(MODEL));
    model.description = "A model's file, which takes the place of the location.";
    return Stream.concat(Option.ALL.stream().map(this::describe), Stream.of(model))
        .map(ConnectionUrl::withoutSecret)
        .toArray(DriverPropertyInfo[]::new);
  }

  /** A tool may connect with the value that it is shown, so a secret is absent, not masked. */
  private static DriverPropertyInfo withoutSecret(DriverPropertyInfo info) {
    if (StorageKey.namesSecret(info.name)
        || (info.value != null && !Secrets.hideInSetting(info.value).equals(info.value))) {
      info.value = null;
    }
    return info;
  }

  /** After a secret, what looks like a key may be the rest of that secret. */
  private static String knownKey(String spelling, List<String> before) {
    String key = normalize(spelling);
    List<String> keys = Option.ALL.stream().map(Option::key).toList();
    if (keys.contains(key) || key.equals(MODEL)) {
      return key;
    }
    // Where the equals sign is missing, a value follows.
    String word = spelling.strip().replaceFirst("(?s)(?<=[\\s:]).*", "...");
    String hint = Suggestions.hint(key, keys);
    String problem =
        hint.isEmpty() && before.stream().anyMatch(ConnectionUrl::mayEndInSecret)
            ? "Unknown key in the URL, after a secret. A value with a semicolon belongs in the properties, and in an HTTP location it is written %3B."
            : "Unknown key '" + word + "' in the URL." + hint;
    throw new InlayException(
        ErrorCode.INVALID_ARGUMENT, problem + "\nThe keys are " + String.join(", ", keys));
  }

  /** Whether this holds a secret, or with what follows it would. */
  private static boolean mayEndInSecret(String part) {
    return !Secrets.hide(part + "@").equals(part + "@");
  }

  private static String normalize(String key) {
    return key.strip().toLowerCase(Locale.ROOT);
  }
}
