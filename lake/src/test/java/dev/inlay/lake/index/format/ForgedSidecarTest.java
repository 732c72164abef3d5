package dev.inlay.lake.index.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.fetch.Tail;
import dev.inlay.lake.index.build.Indexer.Outcome;
import dev.inlay.lake.testkit.IndexedTable;
import dev.inlay.lake.testkit.IndexedTable.Use;
import dev.inlay.lake.testkit.Leaf;
import dev.inlay.lake.testkit.Member;
import dev.inlay.lake.testkit.Recipe;
import dev.inlay.lake.testkit.Sample;
import dev.inlay.lake.testkit.Scans;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A sidecar that breaks the format under valid checksums is ignored, counted and built again. */
class ForgedSidecarTest {
  private static final String DATA = "t/0.parquet";
  private static final List<List<Object>> ROWS = List.of(List.of(1L), List.of(2L), List.of(3L));

  @TempDir Path folder;

  /** The parts of a sidecar of the three rows, which are sound until a test changes one. */
  private static final class Parts {
    byte[] fence = {(byte) 0x81};
    byte[] keys = frame(0, 2, 0x81, 1, 1, 1, 2, 1, 1, 3);
    byte[] numbers = frame(3, 1, 0, 1, 2, 1, 2);
    long rows = 3;
    long positions = 3;
    int copiesOfColumn = 1;
    byte[] pageMaps = {};
    byte[] filter = {};
  }

  private static Stream<Named<Consumer<Parts>>> forgeries() {
    return Stream.of(
        forgery("keys out of order", parts -> parts.keys = frame(0, 2, 0x81, 3, 1, 1, 1, 1, 1, 2)),
        forgery("a key below its fence", parts -> parts.fence = new byte[] {(byte) 0x81, 2}),
        forgery("a key without rows", parts -> parts.numbers = frame(3, 2, 0, 2, 0, 1, 2)),
        forgery("a row past the end", parts -> parts.numbers = frame(3, 1, 0, 1, 6, 1, 1)),
        forgery("bytes left over", parts -> parts.numbers = frame(3, 1, 0, 1, 2, 1, 2, 0)),
        forgery(
            "positions past the file's",
            parts -> {
              parts.positions = 4;
              parts.numbers = frame(3, 1, 0, 1, 6, 1, 1);
            }),
        forgery(
            "a row left out",
            parts -> {
              parts.rows = 2;
              parts.keys = frame(0, 2, 0x81, 1, 1, 1, 3);
              parts.numbers = frame(2, 1, 0, 1, 4);
            }),
        forgery("more rows than positions", parts -> parts.rows = Block.MAX_FRAME_BYTES),
        forgery("no column", parts -> parts.copiesOfColumn = 0),
        forgery("a column twice", parts -> parts.copiesOfColumn = 2),
        forgery(
            "maps of two row groups", parts -> parts.pageMaps = frame(2, 0, 0, 0, 0, 0, 0, 0, 0)),
        forgery("a map of negative length", parts -> parts.pageMaps = frame(1, 255, 255, 255, 255)),
        forgery("a map too long", parts -> parts.pageMaps = frame(1, 3, 0, 0, 0, 0, 0, 0)),
        forgery(
            "a page past its chunk",
            parts ->
                parts.pageMaps = frame(1, 14, 0, 0, 0, 3, 4, 0, 0, 0, 40, 1, 1, 1, 40, 1, 1, 1, 0)),
        forgery("part of a filter's block", parts -> parts.filter = new byte[31]));
  }

  @Test
  void theSoundPartsAreUsed() {
    IndexedTable table = tableWith(new Parts());
    assertThat(findTheSecondRow(table)).isEqualTo(new Use(1, 0, 0, 0));
    assertThat(table.index("id")).containsExactly(Outcome.UNCHANGED);
  }

  @ParameterizedTest
  @MethodSource("forgeries")
  void isIgnoredAndBuiltAgain(Consumer<Parts> forgery) {
    Parts parts = new Parts();
    forgery.accept(parts);
    IndexedTable table = tableWith(parts);
    assertThat(findTheSecondRow(table)).isEqualTo(new Use(0, 0, 1, 0));
    assertThat(table.index("id")).containsExactly(Outcome.BUILT);
    assertThat(findTheSecondRow(table)).isEqualTo(new Use(1, 0, 0, 0));
  }

  @Test
  void aFrameTooLargeForWhatItDescribesIsNotDecompressed() {
    byte[] bomb = frame(new int[100_000]);
    assertThatThrownBy(() -> Block.read(ByteCursor.copyOf(bomb), 3, 3))
        .hasMessage("a count is out of range");
    assertThatThrownBy(() -> PageMaps.read(ByteCursor.copyOf(bomb), 500, 1))
        .hasMessage("a count is out of range");
  }

  private static Named<Consumer<Parts>> forgery(String name, Consumer<Parts> change) {
    return Named.of(name, change);
  }

  private static byte[] frame(int... bytes) {
    ByteSink plain = new ByteSink();
    IntStream.of(bytes).forEach(plain::write);
    ByteSink stored = new ByteSink();
    Frames.write(plain, stored);
    return stored.toArray();
  }

  private IndexedTable tableWith(Parts parts) {
    new Recipe(
            Encoding.PLAIN,
            WriterVersion.PARQUET_1_0,
            CompressionCodecName.UNCOMPRESSED,
            3,
            3,
            Set.of())
        .write(new Sample(List.of(new Member("id", Leaf.LONG, 0)), ROWS), folder.resolve(DATA));
    IndexedTable table = IndexedTable.local(folder, "t", 1);
    table.index("id");
    byte[] built = table.read(IndexedTable.sidecarOf(DATA));
    table.write(
        IndexedTable.sidecarOf(DATA), assemble(parts, Root.read(new Tail(0, built), built.length)));
    return table;
  }

  private static byte[] assemble(Parts parts, Root sound) {
    ByteSink block = new ByteSink();
    block.write(parts.keys, 0, parts.keys.length);
    block.write(parts.numbers, 0, parts.numbers.length);
    ByteSink out = new ByteSink();
    append(Root.MAGIC, out);
    List<ColumnIndex> columns = new ArrayList<>();
    while (columns.size() < parts.copiesOfColumn) {
      columns.add(
          new ColumnIndex(
              sound.columns().get(0).name(),
              new SortedKeys(parts.fence, new int[] {0, parts.fence.length}),
              List.of(append(block.toArray(), out)),
              new long[] {0, parts.rows}));
    }
    Section pageMaps = append(parts.pageMaps, out);
    List<Section> filters = columns.stream().map(column -> append(parts.filter, out)).toList();
    out.write(new Root(sound.data(), parts.positions, columns, pageMaps, filters).toBytes());
    return out.toArray();
  }

  private static Section append(byte[] bytes, ByteSink out) {
    Section section = new Section(out.size(), bytes.length, Section.checksum(bytes, bytes.length));
    out.write(bytes, 0, bytes.length);
    return section;
  }

  private static Use findTheSecondRow(IndexedTable table) {
    QueryContext context = QueryContext.unlimited(1);
    assertThat(Scans.firstColumnIn(ValueSet.only(2L), table.source(), context))
        .containsExactly(ROWS.get(1));
    return Use.of(context.counters());
  }
}
