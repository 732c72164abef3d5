package dev.inlay.connector.spark.request;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.storage.StorageKey;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * Takes the storage keys that are not given from the settings of Hadoop's S3A, as Spark has them.
 */
final class HadoopKeys {
  private static final Pattern S3 = Pattern.compile("(?is)s3[an]?://([^/]+).*");
  private static final Map<StorageKey, String> CREDENTIALS =
      Map.of(
          StorageKey.S3_ACCESS_KEY, "access.key",
          StorageKey.S3_SECRET_KEY, "secret.key",
          StorageKey.S3_SESSION_TOKEN, "session.token");

  private final Configuration hadoop;
  private final String bucket;
  private final Properties keys;

  private HadoopKeys(Configuration hadoop, String bucket, Properties keys) {
    this.hadoop = hadoop;
    this.bucket = bucket;
    this.keys = keys;
  }

  /** The settings of the first bucket among the locations win over the general ones. */
  static void addTo(Properties keys, Stream<String> locations, Supplier<Configuration> hadoop) {
    locations
        .map(S3::matcher)
        .filter(Matcher::matches)
        .findFirst()
        .ifPresent(uri -> new HadoopKeys(hadoop.get(), uri.group(1), keys).add());
  }

  private void add() {
    String endpoint = setting("endpoint");
    if (!endpoint.isEmpty() && !endpoint.contains("://")) {
      endpoint =
          (setting("connection.ssl.enabled").equalsIgnoreCase("false") ? "http://" : "https://")
              + endpoint;
    }
    offer(StorageKey.S3_ENDPOINT, endpoint);
    offer(StorageKey.S3_REGION, setting("endpoint.region"));
    // False may be only Hadoop's default, which must not replace ours.
    if (setting("path.style.access").equalsIgnoreCase("true")) {
      offer(StorageKey.S3_PATH_STYLE, "true");
    }
    // Credentials come from one place, or a token might be sent with another's keys.
    if (CREDENTIALS.keySet().stream().anyMatch(this::isGiven) || isGiven(StorageKey.S3_ANONYMOUS)) {
      return;
    }
    if (setting("aws.credentials.provider").matches("[\\w.]*\\.Anonymous\\w+")) {
      offer(StorageKey.S3_ANONYMOUS, "true");
    } else {
      CREDENTIALS.forEach((key, name) -> offer(key, secret(name)));
    }
  }

  private boolean isGiven(StorageKey key) {
    return keys.containsKey(key.toString());
  }

  private void offer(StorageKey key, String value) {
    if (!value.isEmpty()) {
      keys.putIfAbsent(key.toString(), value);
    }
  }

  private String setting(String name) {
    return hadoop.getTrimmed(forBucket(name), hadoop.getTrimmed("fs.s3a." + name, ""));
  }

  /** It may also lie in one of Hadoop's credential stores. */
  private String secret(String name) {
    try {
      char[] own = hadoop.getPassword(forBucket(name));
      char[] found = own == null ? hadoop.getPassword("fs.s3a." + name) : own;
      return found == null ? "" : new String(found).strip();
    } catch (IOException e) {
      throw new InlayException(ErrorCode.IO, "Cannot read Spark's setting fs.s3a." + name, e);
    }
  }

  private String forBucket(String name) {
    return "fs.s3a.bucket." + bucket + "." + name;
  }
}
