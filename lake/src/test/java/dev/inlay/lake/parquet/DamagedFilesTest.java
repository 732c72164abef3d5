package dev.inlay.lake.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.testkit.Leaf;
import dev.inlay.lake.testkit.Member;
import dev.inlay.lake.testkit.Nested;
import dev.inlay.lake.testkit.Recipe;
import dev.inlay.lake.testkit.Recipe.Extra;
import dev.inlay.lake.testkit.Rounds;
import dev.inlay.lake.testkit.Sample;
import dev.inlay.lake.testkit.Scans;
import dev.inlay.lake.testkit.Spread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A file that cannot be read gives an error that names it, and no other kind of failure. */
class DamagedFilesTest {
  @TempDir Path folder;
  private final Random random = new Random(2);
  private final Sample sample =
      Sample.draw(
          List.of(new Member("number", Leaf.LONG, 0.2), new Member("text", Leaf.TEXT, 0)),
          200,
          () -> Spread.GROWING,
          random);
  private int files;

  @ParameterizedTest
  @EnumSource(WriterVersion.class)
  void aChecksumCatchesAFlippedByte(WriterVersion version) throws IOException {
    Path path = folder.resolve("sound.parquet");
    ParquetMetadata footer = recipe(version, Extra.CHECKSUMS).write(sample, path);
    for (ColumnChunkMetaData chunk : footer.getBlocks().get(0).getColumns()) {
      long endOfDictionary = chunk.getFirstDataPageOffset();
      long endOfLastPage = chunk.getStartingPos() + chunk.getTotalSize();
      assertThat(chunk.hasDictionaryPage()).isTrue();
      for (long end : List.of(endOfDictionary, endOfLastPage)) {
        byte[] bytes = Files.readAllBytes(path);
        bytes[(int) end - 1] ^= 1;
        assertRefused(bytes, "checksum");
      }
    }
  }

  @Test
  void refusesAFileCutAnywhere() throws IOException {
    byte[] bytes = write(recipe(WriterVersion.PARQUET_1_0, Extra.STATISTICS));
    for (int length = 1; length < bytes.length; length += length < 16 ? 1 : 97) {
      assertRefused(Arrays.copyOf(bytes, length), "");
      if (length > 64) {
        assertRefused(Arrays.copyOfRange(bytes, length, bytes.length), "");
      }
    }
  }

  @Test
  void refusesWhatIsNotParquet() throws IOException {
    assertRefused(Bytes.utf8("id,name\n1,Ada\n2,Bo\n").array(), "Parquet");
    assertRefused(Bytes.utf8("PAR1\0\0\0\0PAR1").array(), "");
    assertRefused(Bytes.utf8("PAR1 some words zzzzPAR1").array(), "");
  }

  @ParameterizedTest
  @EnumSource(names = {"ENCRYPTED_FOOTER", "ENCRYPTED_COLUMNS"})
  void refusesEncryption(Extra encryption) throws IOException {
    assertRefused(write(recipe(WriterVersion.PARQUET_1_0, encryption)), "encrypted");
  }

  /** With no checksum, damage may pass for other values. What it may not do is crash or hang. */
  @Test
  void survivesDamageAnywhere() throws IOException {
    int refused = 0;
    for (int round = 0; round < Rounds.of(40); round++) {
      List<Member> columns = List.of(Nested.member("a", 0, random), Nested.member("b", 2, random));
      Path path = folder.resolve("sound" + round + ".parquet");
      Recipe.draw(60, random).write(Sample.draw(columns, 60, random), path);
      for (int attempt = 0; attempt < 40; attempt++) {
        byte[] bytes = Files.readAllBytes(path);
        bytes[random.nextInt(bytes.length)] ^= (byte) random.nextInt(1, 256);
        String name = store(bytes);
        try {
          Scans.rows(Scans.open(folder.resolve(name + ".parquet"), name));
        } catch (InlayException e) {
          assertThat(e).hasMessageContaining(name + ".parquet");
          refused++;
        }
      }
    }
    assertThat(refused).isPositive();
  }

  private static Recipe recipe(WriterVersion version, Extra extra) {
    return new Recipe(
        Encoding.RLE_DICTIONARY,
        version,
        CompressionCodecName.UNCOMPRESSED,
        50,
        200,
        Set.of(extra));
  }

  private byte[] write(Recipe recipe) throws IOException {
    Path path = folder.resolve("sound.parquet");
    recipe.write(sample, path);
    return Files.readAllBytes(path);
  }

  private String store(byte[] bytes) throws IOException {
    String name = "damaged" + files++;
    Files.write(folder.resolve(name + ".parquet"), bytes);
    return name;
  }

  private void assertRefused(byte[] bytes, String reason) throws IOException {
    String name = store(bytes);
    assertThatThrownBy(() -> Scans.rows(Scans.open(folder, name)))
        .isInstanceOf(InlayException.class)
        .hasMessageContainingAll(name + ".parquet", reason);
  }
}
