package dev.inlay.connector.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.connector.iceberg.storage.TablePaths;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.local.LocalStorage;
import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.Queries;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.file.SeekableByteArrayInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderTest extends TableTestBase {
  private static final List<String> BOTH = List.of("1|a", "2|b");

  private WrittenTable t;
  private Path metadata;

  /** Versions 1 to 3, under a location where nothing is. */
  @BeforeEach
  void write() throws IOException {
    t =
        new WrittenTable(
            lake.resolve("t"), "s3a://moved/t", 2, WORDS, PartitionSpec.unpartitioned());
    metadata = lake.resolve("t/metadata");
    t.append(t.row(1, "a"));
    t.append(t.row(2, "b"));
  }

  @Test
  void aStaleHintAndTheDraftOfAFailedCommitChangeNothing() throws Exception {
    Files.writeString(metadata.resolve("version-hint.text"), "2\n");
    Files.copy(version(2), metadata.resolve("12345678-1234-1234-1234-123456789012.metadata.json"));
    assertThat(rows()).isEqualTo(BOTH);
    Files.writeString(metadata.resolve("version-hint.text"), "4");
    assertThatThrownBy(this::rows)
        .hasMessageContaining("names version 4, whose metadata file is missing");
  }

  @ParameterizedTest
  @ValueSource(strings = {"v3.gz.metadata.json", "v3.metadata.json.gz", "00003-a.gz.metadata.json"})
  void metadataMayBeGzipped(String name) throws Exception {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(metadata.resolve(name)))) {
      Files.copy(version(3), out);
    }
    Files.delete(version(3));
    assertThat(rows()).isEqualTo(BOTH);
  }

  @Test
  void twoCandidatesNeedAHint() throws Exception {
    Files.delete(version(1));
    Files.move(version(2), metadata.resolve("00002-b.metadata.json"));
    Files.move(version(3), metadata.resolve("00002-a.metadata.json"));
    assertThatThrownBy(this::rows)
        .hasMessageContaining("00002-a.metadata.json and 00002-b.metadata.json");
    Files.writeString(metadata.resolve("version-hint.text"), "00002-b");
    assertThat(rows()).containsExactly("1|a");
    Files.move(
        metadata.resolve("00002-a.metadata.json"), metadata.resolve("00003-a.metadata.json"));
    assertThat(rows()).isEqualTo(BOTH);
    assertThat(sql.statement().getWarnings().getMessage()).contains("does not name 00003-a");
  }

  @Test
  void aDroppedTableIsNotTakenForItsSuccessor() throws Exception {
    Files.delete(version(1));
    Files.delete(version(2));
    Path old = Files.move(version(3), metadata.resolve("00002-a.metadata.json"));
    Files.writeString(
        metadata.resolve("00000-b.metadata.json"),
        Files.readString(old).replace(t.current().uuid(), UUID.randomUUID().toString()));
    assertThatThrownBy(this::rows).hasMessageContaining("the metadata of two tables");
  }

  @Test
  void aTimeMeansWhatWasCurrentThen() throws Exception {
    long first = t.table.currentSnapshot().parentId();
    long second = t.snapshotId();
    String log =
        "\"snapshot-log\":[{\"timestamp-ms\":1000,\"snapshot-id\":%d},{\"timestamp-ms\":2000,\"snapshot-id\":%d},{\"timestamp-ms\":3000,\"snapshot-id\":%1$d},{\"timestamp-ms\":4000,\"snapshot-id\":%2$d}]"
            .formatted(first, second);
    Files.writeString(
        version(4), Files.readString(version(3)).replaceFirst("\"snapshot-log\":\\[.*?]", log));
    String query = "SELECT count(*) FROM t FOR TIMESTAMP AS OF TIMESTAMP '1970-01-01 00:00:%s'";
    assertThat(sql.rows(query.formatted("01.999"))).containsExactly("1");
    assertThat(sql.rows(query.formatted("02"))).containsExactly("2");
    assertThat(sql.rows(query.formatted("03.5"))).containsExactly("1");
    assertThatThrownBy(() -> sql.rows(query.formatted("00")))
        .hasMessageContaining("oldest is from 1970-01-01T00:00:01Z");
    assertThatThrownBy(() -> sql.rows("SELECT * FROM t FOR VERSION AS OF 7"))
        .hasMessageContainingAll("no snapshot with the id 7", "" + first);

    Folder root = new Folder(LocalStorage.INSTANCE, lake.resolve("t").toString());
    ManagedTable table =
        new IcebergFormat().open(new TableFolder(root, Boundary.OPEN, StorageOptions.NONE));
    assertThat(table.history(QueryContext.unlimited(1)))
        .allMatch(
            change ->
                change.operation().equals("append")
                    && change.details().contains("\"added-records\":\"1\""))
        .extracting(ManagedTable.Change::version)
        .containsExactly(first, second);
  }

  @Test
  void manifestsMayHaveAnyUsualCodecButNotBeCutShort() throws Exception {
    List<Path> files;
    try (Stream<Path> all = Files.list(metadata)) {
      files = all.filter(file -> file.toString().endsWith(".avro")).toList();
    }
    for (CodecFactory codec : List.of(CodecFactory.snappyCodec(), CodecFactory.zstandardCodec(1))) {
      for (Path file : files) {
        recompress(file, codec);
      }
      assertThat(rows()).isEqualTo(BOTH);
    }
    Path list =
        metadata.resolve(Path.of(t.table.currentSnapshot().manifestListLocation()).getFileName());
    byte[] whole = Files.readAllBytes(list);
    Files.write(list, Arrays.copyOf(whole, whole.length - 20));
    assertThatThrownBy(this::rows).hasMessageContainingAll(list.toString(), "cut short");
  }

  @Test
  void whatIsNotSupportedIsRefusedByName() throws Exception {
    String json = Files.readString(version(3));
    Files.writeString(version(9), json.replace("\"format-version\":2", "\"format-version\":4"));
    assertThatThrownBy(this::rows).hasMessageContaining("format version 4");
    Files.writeString(
        version(9),
        json.replace("\"properties\":{", "\"properties\":{\"encryption.key-id\":\"k\","));
    assertThatThrownBy(this::rows).hasMessageContaining("uses encryption");
    Files.writeString(version(9), json.substring(0, 99));
    assertThatThrownBy(this::rows).hasMessageContaining("v9.metadata.json is not valid");
    Files.delete(version(9));
    t.table.newAppend().appendFile(listed("s3://moved/t/data/rows.orc")).commit();
    assertThatThrownBy(this::rows).hasMessageContaining("rows.orc is orc");
  }

  @Test
  void recordedPathsStayInsideTheLocation() throws Exception {
    t.table.newAppend().appendFile(listed("s3a://moved/t/../outside.parquet")).commit();
    try (Queries inside = new Queries(lake.resolve("t"))) {
      assertThatThrownBy(() -> inside.rows("FROM t"))
          .hasMessageContaining("leads outside the location");
    }
  }

  @Test
  void readsFromABucketAndAsksForNoManifestTwice() throws Exception {
    DataFile file = t.append(t.row(3, "c"), t.row(4, "d"));
    t.delete(t.positions(List.of(file), 0), t.equal(file, List.of("word"), new Object[] {"a"}));
    FakeBucket bucket = new FakeBucket(1 << 10).putAll(lake);
    try (Queries remote = new Queries(bucket.location())) {
      assertThat(remote.rows("FROM t")).containsExactly("2|b", "4|d");
      bucket.takeRequests();
      assertThat(remote.rows("FROM t WHERE id = 4")).containsExactly("4|d");
      assertThat(bucket.takeRequests()).noneMatch(request -> request.key().endsWith(".avro"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"file:/a%20b", "file:///a%20b", "file://localhost/a%20b", "/a%20b"})
  void aFileUriIsTakenAsItIsWritten(String recorded) {
    assertThat(TablePaths.plain(recorded)).isEqualTo("/a%20b");
  }

  private DataFile listed(String path) {
    return DataFiles.builder(t.table.spec())
        .withPath(path)
        .withFileSizeInBytes(9)
        .withRecordCount(1)
        .build();
  }

  private Path version(int number) {
    return metadata.resolve("v" + number + ".metadata.json");
  }

  private static void recompress(Path file, CodecFactory codec) throws IOException {
    var input = new SeekableByteArrayInput(Files.readAllBytes(file));
    try (var reader = new DataFileReader<Object>(input, new GenericDatumReader<>());
        var writer = new DataFileWriter<Object>(new GenericDatumWriter<>())) {
      reader.getMetaKeys().stream()
          .filter(key -> !key.startsWith("avro."))
          .forEach(key -> writer.setMeta(key, reader.getMeta(key)));
      writer.setCodec(codec).create(reader.getSchema(), file.toFile()).appendAllFrom(reader, true);
    }
  }
}
