package dev.inlay.connector.spark.request;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.lake.storage.StorageKey;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HadoopKeysTest {
  private final Configuration hadoop = new Configuration(false);

  @BeforeEach
  void configure() {
    hadoop.set("fs.s3a.endpoint", "store.example:9000");
    hadoop.set("fs.s3a.path.style.access", "false");
    hadoop.set("fs.s3a.access.key", "general");
    hadoop.set("fs.s3a.session.token", "token");
    hadoop.set("fs.s3a.bucket.logs.access.key", "own");
    hadoop.set(
        "fs.s3a.bucket.open.aws.credentials.provider",
        "org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider");
  }

  @Test
  void aBucketsSettingsWinOverTheGeneralOnes() {
    assertThat(keys(Map.of("path", "s3a://logs/t")))
        .isEqualTo(
            Map.of(
                StorageKey.S3_ENDPOINT,
                "https://store.example:9000",
                StorageKey.S3_ACCESS_KEY,
                "own",
                StorageKey.S3_SESSION_TOKEN,
                "token"));
    assertThat(keys(Map.of("path", "s3://open/t")))
        .containsOnlyKeys(StorageKey.S3_ENDPOINT, StorageKey.S3_ANONYMOUS);
  }

  @Test
  void givenCredentialsAreNotMixedWithSparks() {
    assertThat(keys(Map.of("path", "s3://logs/t", "s3.access_key", "given")))
        .containsOnlyKeys(StorageKey.S3_ENDPOINT, StorageKey.S3_ACCESS_KEY)
        .containsEntry(StorageKey.S3_ACCESS_KEY, "given");
  }

  @Test
  void aReaderWithoutABucketTakesNone() {
    assertThat(keys(Map.of("path", "/data/t"))).isEmpty();
  }

  private Map<StorageKey, String> keys(Map<String, String> given) {
    return new ReadOptions(given, "UTC", () -> hadoop).lake().storage().values();
  }
}
