package dev.inlay.connector.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.testkit.Queries;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.PartitionSpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestCatalogTest extends TableTestBase {
  private WrittenTable t;
  private LocalCatalog catalog;

  @BeforeEach
  void start() throws IOException {
    catalog = new LocalCatalog(() -> t.current(), lake);
  }

  @AfterEach
  void stop() {
    catalog.close();
  }

  @Test
  void eachQuerySeesWhatTheCatalogHasCommitted() throws Exception {
    t = create(2, WORDS);
    t.append(t.row(1, "a"));
    Files.writeString(lake.resolve("t/metadata/v9.metadata.json"), "never committed");
    try (Queries model = model("a.b", "token", "given-token")) {
      assertThat(model.rows("FROM t")).containsExactly("1|a");
      t.append(t.row(2, "b"));
      assertThat(model.rows("FROM t")).containsExactly("1|a", "2|b");
      assertThatThrownBy(() -> model.rows("FROM gone"))
          .hasMessageContaining("has no table a.b.gone");
    }
    try (Queries model = model("c", "token", "given-token")) {
      assertThatThrownBy(() -> model.rows("FROM t")).hasMessageContaining("has no namespace c");
    }
  }

  @Test
  void aTokenForClientCredentialsIsKeptUntilItIsRefused() throws Exception {
    t = create(2, WORDS);
    try (Queries model = model("a.b", "credential", "me:s:e&c")) {
      assertThat(model.rows("SELECT count(*) FROM t")).containsExactly("0");
      assertThat(catalog.tokensGiven).hasValue(1);
      catalog.validToken = "another";
      assertThat(model.rows("SELECT count(*) FROM t")).containsExactly("0");
      assertThat(catalog.tokensGiven).hasValue(2);
    }
  }

  @ParameterizedTest
  @CsvSource({"token,hush&hush", "credential,me:hush&hush"})
  void aRefusalShowsNoSecretThoughTheServerRepeatsIt(String key, String secret) throws Exception {
    try (Queries model = model("a.b", key, secret)) {
      Throwable refusal = catchThrowable(() -> model.rows("FROM t"));
      assertThat(refusal).hasMessageContainingAll("The catalog answered 40", "***");
      for (Throwable cause = refusal; cause != null; cause = cause.getCause()) {
        assertThat(cause).hasMessageNotContaining("hush");
      }
    }
  }

  @Test
  void aSilentCatalogIsGivenUp() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 9, InetAddress.getLoopbackAddress())) {
      Map<String, String> settings =
          Map.of(
              "uri",
              "http://127.0.0.1:" + silent.getLocalPort(),
              "rest.client.socket-timeout-ms",
              "10");
      assertThatThrownBy(
              () -> new IcebergFormat().tables(settings, List.of("a"), QueryContext.unlimited(1)))
          .hasMessageContaining("no answer for 0.01 s");
    }
  }

  @Test
  void readsS3WithTheCredentialsVendedForTheLongestPrefix() throws Exception {
    t =
        new WrittenTable(
            lake.resolve("t"), "s3a://bucket/t", 3, WORDS, PartitionSpec.unpartitioned());
    t.delete(t.vector(t.append(t.row(1, "a"), t.row(2, "b")), 0));
    try (Queries model = model("a.b", "token", "given-token")) {
      assertThat(model.rows("FROM t")).containsExactly("2|b");
      assertThat(catalog.requests).anyMatch(path -> path.endsWith(".avro"));
      catalog.requests.clear();
      assertThat(model.rows("FROM t")).containsExactly("2|b");
      assertThat(catalog.requests).noneMatch(path -> path.endsWith(".avro"));
    }
  }

  private Queries model(String namespace, String key, String secret) throws Exception {
    String json =
        """
        {version: '1.0', schemas: [{name: 's', type: 'custom',
          factory: 'dev.inlay.adapter.InlaySchemaFactory', operand: {namespace: '%s',
            catalog: {type: 'iceberg-rest', uri: '%s/', warehouse: 's3://w', %s: '%s'}}}]}"""
            .formatted(namespace, catalog.uri(), key, secret);
    return new Queries("model=" + Files.writeString(lake.resolve("model.json"), json));
  }
}
