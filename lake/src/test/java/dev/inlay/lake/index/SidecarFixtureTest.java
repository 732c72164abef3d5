package dev.inlay.lake.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.lake.fetch.Tail;
import dev.inlay.lake.index.build.Indexer.Outcome;
import dev.inlay.lake.index.format.Root;
import dev.inlay.lake.testkit.IndexedTable;
import dev.inlay.lake.testkit.IndexedTable.Use;
import dev.inlay.lake.testkit.Leaf;
import dev.inlay.lake.testkit.Member;
import dev.inlay.lake.testkit.Nested;
import dev.inlay.lake.testkit.Recipe;
import dev.inlay.lake.testkit.Sample;
import dev.inlay.lake.testkit.Scans;
import dev.inlay.lake.testkit.Unindexed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Every release reads the sidecars of format 1. Once that is released, its fixture stays. */
class SidecarFixtureTest {
  private static final Path FIXTURE = Path.of("src/test/resources/sidecar-1");
  private static final String DATA = "t.parquet";
  private static final List<String> FILES = List.of(DATA, IndexedTable.sidecarOf(DATA));
  private static final int ROWS = 240;

  private static final List<Member> COLUMNS =
      List.of(
          new Member("id", Leaf.LONG, 0),
          new Member("text", Leaf.TEXT, 0.1),
          new Member("ratio", leaf(SimpleType.DOUBLE), 0),
          new Member(
              "nested",
              new Nested.Struct(List.of(new Member("at", leaf(TimestampType.MICROS), 0))),
              0));

  @TempDir Path folder;

  @Test
  void isRenewedWithoutBuildingAndFindsItsRows() throws IOException {
    copy(FIXTURE, folder);
    IndexedTable table = IndexedTable.local(folder, "t", 1);
    // A checkout is a copy. Renewing takes over the stored blocks, filters and page maps.
    assertThat(table.index()).containsExactly(Outcome.RENEWED);

    List<ScanColumn> columns = new ArrayList<>(Scans.columns(table.source()));
    columns.set(3, new ScanColumn(List.of(3, 0), "nested.at", TimestampType.MICROS));
    List<List<Object>> rows = IntStream.range(0, ROWS).mapToObj(SidecarFixtureTest::row).toList();
    for (int i = 0; i < ROWS; i++) {
      int column = i / 3 % columns.size();
      ValueSet wanted = ValueSet.only(rows.get(i).get(column));
      QueryContext context = QueryContext.unlimited(1);
      ScanRequest request =
          new ScanRequest(
              columns,
              List.of(0, 1, 2, 3),
              Condition.within(column, wanted),
              List.of(),
              List.of(),
              ScanRequest.NO_LIMIT,
              null);
      assertThat(Scans.rows(table.source(), request, context))
          .isEqualTo(rows.stream().filter(row -> wanted.contains(row.get(column))).toList());
      assertThat(Use.of(context.counters())).isEqualTo(new Use(1, 0, 0, 0));
    }
    byte[] stored = Files.readAllBytes(FIXTURE.resolve(FILES.get(1)));
    Root root = Root.read(new Tail(0, stored), stored.length);
    assertThat(root.columns().get(1).blocks()).hasSizeGreaterThan(1);
    assertThat(root.pageMaps().length()).isPositive();
  }

  @Test
  @EnabledIfSystemProperty(named = "inlay.writeFixture", matches = "true")
  void writeTheFixture() throws IOException {
    List<List<Object>> rows = IntStream.range(0, ROWS).mapToObj(SidecarFixtureTest::row).toList();
    rows.forEach(row -> row.set(3, List.of(row.get(3))));
    new Recipe(
            Encoding.PLAIN,
            WriterVersion.PARQUET_1_0,
            CompressionCodecName.ZSTD,
            40,
            ROWS / 2,
            Set.of())
        .write(new Sample(COLUMNS, rows), folder.resolve(DATA));
    Unindexed.rewrite(folder.resolve(DATA));
    assertThat(IndexedTable.local(folder, "t", 1).index("id", "text", "ratio", "nested.at"))
        .containsExactly(Outcome.BUILT);
    copy(folder, Files.createDirectories(FIXTURE));
  }

  private static List<Object> row(int row) {
    String text = row % 10 == 4 ? "" : row * 7 % ROWS + "é".repeat(row % 4 * 200);
    return Arrays.asList(
        (row % 2 == 0 ? 1L : -1L) * row << row % 50,
        row % 10 == 3 ? null : Bytes.utf8(text),
        row == 6 ? Double.NaN : (row % 31 - 15) / 4.0,
        1_700_000_000_000_000L + row / 2 * 1000L);
  }

  private static Leaf leaf(DataType type) {
    return Leaf.ALL.stream().filter(leaf -> leaf.type().equals(type)).findFirst().orElseThrow();
  }

  private static void copy(Path from, Path to) throws IOException {
    for (String name : FILES) {
      Files.copy(from.resolve(name), to.resolve(name), StandardCopyOption.REPLACE_EXISTING);
    }
  }
}
