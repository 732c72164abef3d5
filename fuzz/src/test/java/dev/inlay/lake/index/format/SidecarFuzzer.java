package dev.inlay.lake.index.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.fuzz.MemoryStorage;
import dev.inlay.fuzz.ParquetSeeds;
import dev.inlay.fuzz.Scratch;
import dev.inlay.fuzz.Tables;
import dev.inlay.fuzz.Target;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.fetch.Tail;
import dev.inlay.lake.format.SidecarNames;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.testkit.IndexedTable;
import dev.inlay.lake.testkit.Leaf;
import dev.inlay.lake.testkit.Member;
import dev.inlay.lake.testkit.Recipe;
import dev.inlay.lake.testkit.Sample;
import dev.inlay.lake.testkit.Spread;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Lookups in a sound file, through a sidecar whose checksums and fingerprint are made to fit. */
public final class SidecarFuzzer implements Target {
  private static final String FILE = "indexed.parquet";
  private static final int ROWS = 60;

  /** The root's length and checksum, the version, and the magic. */
  private static final int TRAILER = 3 * Integer.BYTES + Root.MAGIC.length;

  private final Sample sample =
      Sample.draw(
          List.of(new Member("number", Leaf.INT, 0.1), new Member("text", Leaf.TEXT, 0.1)),
          ROWS,
          () -> Spread.GROWING,
          new Random(3));
  private final byte[] data = withoutPageIndexes(written(sample));
  private final byte[] sound = Scratch.use(this::index);

  @Override
  public List<byte[]> seeds() {
    return List.of(sound);
  }

  @Override
  public String place() {
    return FILE;
  }

  @Override
  public void read(byte[] input) {
    MemoryStorage storage = MemoryStorage.emptied();
    StoredFile file = storage.put(FILE, data);
    storage.put(SidecarNames.of(FILE), repaired(input, file.version()));
    for (int column = 0; column < sample.columns().size(); column++) {
      for (ValueSet wanted :
          List.of(ValueSet.only(sample.rows().get(ROWS - 1).get(column)), ValueSet.ONLY_NULL)) {
        check(column, wanted, Arrays.equals(input, sound));
      }
    }
  }

  /** A forged sidecar can hide rows. Only one that is set aside, or sound, must give them all. */
  private void check(int column, ValueSet wanted, boolean isSound) {
    QueryContext context = Tables.context();
    List<List<Object>> rows = Tables.lookUp(Tables.open(FILE), column, wanted, context);
    assertTrue(rows.stream().allMatch(row -> wanted.contains(row.get(column))), "The rows match");
    IndexedTable.Use use = IndexedTable.Use.of(context.counters());
    assertTrue(!isSound || use.hits() == 1, "The sound sidecar is used");
    if (isSound || use.stale() > 0) {
      assertEquals(
          sample.rows().stream().filter(row -> wanted.contains(row.get(column))).toList(), rows);
    }
  }

  private static byte[] repaired(byte[] input, String version) {
    int end = input.length - TRAILER;
    int length = end < 0 ? -1 : ByteCursor.intAt(input, end);
    if (length < 0 || length > end) {
      return input;
    }
    byte[] bytes = input.clone();
    ByteBuffer.wrap(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(
            end + Integer.BYTES, fitted(new Section(end - length, length, 0), bytes).checksum());
    Root root;
    try {
      root = Root.read(new Tail(0, bytes), bytes.length);
    } catch (Malformed e) {
      return bytes;
    }
    Fingerprint data = root.data();
    ByteSink out = new ByteSink();
    out.write(bytes, 0, end - length);
    out.write(
        new Root(
                new Fingerprint(data.size(), data.footer(), version, data.content()),
                root.positions(),
                root.columns().stream()
                    .map(each -> each.movedTo(fitted(each.blocks(), bytes)))
                    .toList(),
                fitted(root.pageMaps(), bytes),
                fitted(root.filters(), bytes))
            .toBytes());
    return out.toArray();
  }

  private static List<Section> fitted(List<Section> sections, byte[] sidecar) {
    return sections.stream().map(section -> fitted(section, sidecar)).toList();
  }

  private static Section fitted(Section section, byte[] sidecar) {
    byte[] part = Arrays.copyOfRange(sidecar, (int) section.offset(), (int) section.end());
    return new Section(section.offset(), part.length, Section.checksum(part, part.length));
  }

  private byte[] index(Path folder) throws IOException {
    Files.write(folder.resolve(FILE), data);
    IndexedTable table = IndexedTable.local(folder, "indexed", 1);
    table.index("number", "text");
    return table.read(SidecarNames.of(FILE));
  }

  private static byte[] written(Sample sample) {
    return ParquetSeeds.write(
        new Recipe(
            Encoding.PLAIN,
            WriterVersion.PARQUET_1_0,
            CompressionCodecName.SNAPPY,
            ROWS / 6,
            ROWS / 2,
            Set.of()),
        sample);
  }

  /** For such a file, the sidecar also says where the pages lie. */
  private static byte[] withoutPageIndexes(byte[] file) {
    int start = ParquetSeeds.footerOf(file);
    ByteArrayOutputStream footer = new ByteArrayOutputStream();
    try {
      FileMetaData metadata =
          Util.readFileMetaData(new ByteArrayInputStream(file, start, file.length - start));
      metadata.getRow_groups().stream()
          .flatMap(group -> group.getColumns().stream())
          .forEach(
              chunk -> {
                chunk.unsetColumn_index_offset();
                chunk.unsetOffset_index_offset();
              });
      Util.writeFileMetaData(metadata, footer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return ParquetSeeds.join(Arrays.copyOf(file, start), footer.toByteArray());
  }
}
