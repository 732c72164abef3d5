package dev.inlay.storagetests.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.connector.hadoop.HadoopProvider;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.StorageWriter.IfExists;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.storagetests.SampleLake;
import dev.inlay.storagetests.StatementSuite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.GlobalStorageStatistics;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class HdfsIT extends StatementSuite {
  @Override
  protected void put(String name, byte[] bytes) throws IOException {
    Cluster.put(name, bytes);
  }

  @Override
  protected void putAll(Map<String, byte[]> files) {
    Background.forEach(
        List.copyOf(files.keySet()),
        name -> {
          try {
            put(name, files.get(name));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  @Override
  protected void delete(String name) throws IOException {
    Cluster.files().delete(Cluster.path(name), false);
  }

  @Override
  protected String location(String name) {
    return "hdfs://" + Cluster.authority() + "/" + name;
  }

  @Test
  void writesThroughWebHdfsToo() throws IOException, SQLException {
    put("web-written/a.parquet", SampleLake.row(1));
    String url = "jdbc:inlay:webhdfs://" + Cluster.webAuthority() + "/web-written;write=true";

    try (Connection lake = DriverManager.getConnection(url)) {
      rows(lake, "COPY a TO 't'");
      rows(lake, "COPY a TO 't' (APPEND)");
      rows(lake, "OPTIMIZE t");
      rows(lake, "VACUUM t RETAIN 0 HOURS");

      assertThat(rows(lake, "SELECT sum(id), count(DISTINCT _file) FROM t")).containsExactly("2 1");
    }
    assertThat(list("web-written/t")).hasSize(4);
  }

  @Test
  void aFullQuotaIsNamedAndLeavesNoDraft() throws IOException {
    put("quota/a", noise(1, 1));
    Cluster.files().setQuota(Cluster.path("quota"), 100, 1000);

    assertThatThrownBy(
            () -> writer().put(path("quota/b"), noise(5000, 1), IfExists.KEEP, execution()))
        .hasMessageContainingAll("Cannot write " + path("quota/b"), "quota of /quota is exceeded");
    assertThat(list("quota")).containsExactly(file("quota/a"));
  }

  @Test
  void theRootIsAFolder() throws IOException {
    put("top.bin", noise(1, 1));

    assertThat(list("")).contains(file("top.bin"));
  }

  @Test
  void allTheRangesOfAFileShareOneVisitToTheNameNode() throws IOException {
    put("shared/a.bin", noise(1000, 1));
    StoredFile file = file("shared/a.bin");
    QueryContext context = execution();
    long opens = calls("op_open");
    long checks = calls("op_get_file_status");

    Background.forEach(IntStream.range(0, 20).boxed().toList(), at -> read(file, at, 9, context));

    assertThat(calls("op_open") - opens).isOne();
    assertThat(calls("op_get_file_status") - checks).isOne();
  }

  /** HDFS opens a file with its first blocks, and looks up the rest by the path. */
  @Test
  void aReplacementNeverSuppliesTheLaterBlocks() throws IOException {
    byte[] old = noise(12 * 512, 1);
    Cluster.put("blocks/a.bin", old, 512);
    Cluster.put("blocks/next.bin", noise(old.length, 2), 512);
    StoredFile file = file("blocks/a.bin");
    QueryContext context = execution();
    read(file, 0, 10, context);

    Cluster.files().rename(Cluster.path("blocks/a.bin"), Cluster.path("blocks/old.bin"));
    Cluster.files().rename(Cluster.path("blocks/next.bin"), Cluster.path("blocks/a.bin"));

    assertThat(read(file, 6000, 100, context)).isEqualTo(Arrays.copyOfRange(old, 6000, 6100));
  }

  @Test
  void anotherFileSystemIsCheckedAfterEachRead() throws IOException {
    put("web/a.bin", noise(100, 1));
    Entry folder = find("webhdfs://" + Cluster.webAuthority() + "/web", execution());
    QueryContext context = execution();
    StoredFile file = (StoredFile) ((Folder) folder).list(any -> true, context).get(0);

    assertThat(read(file, 0, 100, context)).isEqualTo(noise(100, 1));
    put("web/a.bin", noise(100, 2));
    assertFails(ErrorCode.FILE_CHANGED, "web/a.bin", () -> read(file, 0, 100, context));
  }

  @Test
  void saysThatTheNameNodeIsAbsent() throws IOException {
    try (Socket absent = Cluster.absentNameNode()) {
      String path = "hdfs://127.0.0.1:" + absent.getLocalPort() + "/lake";

      assertThatThrownBy(() -> find(path, execution()))
          .hasMessage(
              "Cannot read %s after 2 tries: the NameNode does not answer: Connection refused",
              path);
    }
  }

  @Test
  void cancelEndsTheWaitForASilentNameNode() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      QueryContext context = execution();
      Background<Entry> finding =
          new Background<>(() -> find("hdfs://127.0.0.1:" + silent.getLocalPort(), context));

      try (Socket caller = silent.accept()) {
        assertThat(caller.getInputStream().readNBytes(4)).asString().isEqualTo("hrpc");
        context.cancellation().cancel();
        assertFails(ErrorCode.CANCELLED, "cancelled", finding::await);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"s3", "s3a", "s3n", "gs", "gcs", "http", "https"})
  void leavesASchemeToItsOwnConnector(String scheme) {
    assertThat(new HadoopProvider().serves(scheme)).isFalse();
  }

  @Test
  void saysWhatIsWrongWithALocation() {
    assertRefused("hfds://127.0.0.1/lake", "no connector for hfds:");
    assertRefused("abfs://127.0.0.1/lake", "AzureBlobFileSystem not found");
    assertRefused("hdfs:///lake", "names no host, and fs.defaultFS is file:///");
    assertRefused("ftp://me:secret@127.0.0.1/lake", "A password belongs in core-site.xml");
    assertFails(ErrorCode.IO, "not a valid DFS filename", () -> file("a:b"));
  }

  private static void assertRefused(String uri, String mention) {
    assertFails(ErrorCode.BAD_LOCATION, mention, () -> Address.of(uri, StorageOptions.NONE));
  }

  private static Entry find(String uri, QueryContext context) {
    return Address.of(uri, StorageOptions.NONE).require(context);
  }

  private static long calls(String operation) {
    return GlobalStorageStatistics.INSTANCE.get("DFSOpsCountStatistics").getLong(operation);
  }
}
