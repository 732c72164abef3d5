package dev.inlay.connector.iceberg;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.inlay.connector.iceberg.rest.CatalogSettings;
import dev.inlay.connector.iceberg.rest.RestCatalog;
import dev.inlay.connector.iceberg.storage.TablePaths;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StorageKey;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.address.Address;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the files of a catalog's table, with the credentials that the catalog vends for them. */
final class CatalogPaths implements TablePaths {
  private static final Duration REUSE = Duration.ofMinutes(5);

  /** What is cached of a file belongs to its credentials, so new ones each time would void it. */
  private static final Cache<List<Object>, Lease> LEASES =
      Caffeine.newBuilder()
          .maximumSize(10_000)
          .expireAfterWrite(REUSE)
          .executor(Runnable::run)
          .build();

  private static final Map<String, StorageKey> SERVICE =
      new TreeMap<>(
          Map.of(
              "s3.endpoint", StorageKey.S3_ENDPOINT,
              "client.region", StorageKey.S3_REGION,
              "s3.region", StorageKey.S3_REGION,
              "s3.path-style-access", StorageKey.S3_PATH_STYLE));
  private static final Map<String, StorageKey> CREDENTIALS =
      Map.of(
          "s3.access-key-id", StorageKey.S3_ACCESS_KEY,
          "s3.secret-access-key", StorageKey.S3_SECRET_KEY,
          "s3.session-token", StorageKey.S3_SESSION_TOKEN);

  private final String location;

  /** A longer prefix comes before its own prefixes, and the empty one is last. */
  private final Map<String, StorageOptions> byPrefix = new TreeMap<>(Comparator.reverseOrder());

  private record Lease(StorageOptions options, Instant renewal) {}

  CatalogPaths(CatalogTable table, String location, CatalogSettings settings, JsonNode vended) {
    this.location = location;
    byPrefix.put("", lease(table, "", settings));
    for (JsonNode credential : vended) {
      String prefix = TablePaths.plain(credential.path("prefix").asText());
      Map<String, String> config = RestCatalog.texts(credential.path("config"));
      byPrefix.put(prefix, lease(table, prefix, settings.between(Map.of(), config)));
    }
  }

  Folder root() {
    Address inside = resolve(location + "/");
    return new Folder(inside.storage(), inside.path());
  }

  @Override
  public Address resolve(String recorded) {
    String path = TablePaths.plain(recorded);
    StorageOptions options =
        byPrefix.entrySet().stream()
            .filter(entry -> path.startsWith(entry.getKey()))
            .findFirst()
            .orElseThrow()
            .getValue();
    return Address.of(path, options);
  }

  /** Credentials are used again while they have over half of their time left. */
  private StorageOptions lease(CatalogTable table, String prefix, CatalogSettings settings) {
    StorageOptions fresh = options(table.storage(), settings);
    if (settings.get("s3.session-token") == null) {
      return fresh;
    }
    List<Object> key = List.of(table, location, prefix);
    Instant now = Instant.now();
    Lease known = LEASES.getIfPresent(key);
    if (known != null && now.isBefore(known.renewal())) {
      return known.options();
    }
    String expiry = settings.get("s3.session-token-expires-at-ms");
    Instant renewal =
        expiry != null && expiry.matches("\\d{1,18}")
            ? Instant.ofEpochMilli((now.toEpochMilli() + Long.parseLong(expiry)) / 2)
            : now.plus(REUSE);
    LEASES.put(key, new Lease(fresh, renewal));
    return fresh;
  }

  /** The connection knows best how it reaches the service, and the catalog who may read there. */
  private static StorageOptions options(StorageOptions connection, CatalogSettings settings) {
    Map<StorageKey, String> values = new EnumMap<>(StorageKey.class);
    copy(SERVICE, settings, values);
    values.putAll(connection.values());
    if (settings.get("s3.access-key-id") != null) {
      values.remove(StorageKey.S3_ANONYMOUS);
      values.keySet().removeAll(CREDENTIALS.values());
      copy(CREDENTIALS, settings, values);
    }
    return new StorageOptions(values);
  }

  private static void copy(
      Map<String, StorageKey> keys, CatalogSettings settings, Map<StorageKey, String> into) {
    keys.forEach(
        (property, key) -> {
          String value = settings.get(property);
          if (value != null) {
            into.put(key, value);
          }
        });
  }
}
