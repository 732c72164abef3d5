package dev.inlay.connector.iceberg.rest;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.remote.Retries;
import dev.inlay.lake.storage.Secrets;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A REST catalog's properties, under the names that Iceberg's own clients use. */
public record CatalogSettings(Map<String, String> properties) {
  static final String URI_KEY = "uri";
  static final String TOKEN = "token";
  static final String CREDENTIAL = "credential";
  private static final String HEADER = "header.";
  private static final String TIMEOUT = "rest.client.socket-timeout-ms";

  public CatalogSettings {
    properties = Map.copyOf(properties);
  }

  public @Nullable String get(String key) {
    return properties.get(key);
  }

  /** These settings, above a server's defaults and below its overrides. */
  public CatalogSettings between(Map<String, String> defaults, Map<String, String> overrides) {
    Map<String, String> all = new HashMap<>(defaults);
    all.putAll(properties);
    all.putAll(overrides);
    all.values().removeIf(Objects::isNull);
    return new CatalogSettings(all);
  }

  /** Without a slash at its end. */
  public String uri() {
    return url(URI_KEY).toString().replaceFirst("/+$", "");
  }

  /** The value is not quoted in the error, since a mistyped one may hold a secret. */
  URI url(String key) {
    try {
      URI uri = new URI(properties.getOrDefault(key, ""));
      if (uri.toString().matches("(?i)https?://[^/@?#]+(/[^?#]*)?")) {
        return uri;
      }
    } catch (URISyntaxException ignored) {
      // The same advice serves.
    }
    throw bad(key, "an http or https URL, without a user or a query");
  }

  Map<String, String> headers() {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    properties.forEach(
        (key, value) -> {
          if (key.startsWith(HEADER)) {
            headers.put(key.substring(HEADER.length()), value);
          }
        });
    return headers;
  }

  Retries retries() {
    String millis = properties.get(TIMEOUT);
    if (millis == null) {
      return Retries.USUAL;
    }
    if (!millis.matches("[1-9]\\d{0,8}")) {
      throw bad(TIMEOUT, "a positive number of milliseconds");
    }
    return new Retries(
        Retries.USUAL.tries(),
        Retries.USUAL.firstWait(),
        Duration.ofMillis(Long.parseLong(millis)));
  }

  /** What a server's message must not be allowed to repeat. */
  List<String> secrets() {
    List<String> secrets = new ArrayList<>(headers().values());
    String credential = properties.getOrDefault(CREDENTIAL, "");
    secrets.add(credential.substring(credential.indexOf(':') + 1));
    secrets.add(properties.getOrDefault(TOKEN, ""));
    return secrets;
  }

  @Override
  public String toString() {
    return "The catalog at " + Secrets.hideInSetting(String.valueOf(get(URI_KEY)));
  }

  private static InlayException bad(String key, String wanted) {
    return new InlayException(
        ErrorCode.BAD_MODEL, "The catalog's property '%s' must be %s".formatted(key, wanted));
  }
}
