package dev.inlay.lake.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.parquet.page.Seams;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.local.LocalStorage;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows of huge pages, read by the slices of a page map. */
class SlicesTest {
  private static final int ROWS = 80_000;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "uncompressed"})
  void slicesGiveTheRowsOfTheWholePageForAFewOfItsBytes(String codec) throws Exception {
    Path path = folder.resolve("t.parquet");
    Properties offline = new Properties();
    offline.put("autoinstall_known_extensions", "false");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:", offline);
        Statement statement = duck.createStatement()) {
      statement.execute(
          """
          COPY (SELECT i * 7 AS whole, i / 3 AS floating, md5(i::VARCHAR)::UUID AS fixed,
                  CASE WHEN i %% 30011 = 5 THEN repeat(md5(i::VARCHAR), 9000)
                       ELSE repeat('x', i %% 7) || i END AS text,
                  CASE WHEN i %% 1000 > 0 THEN i END AS with_nulls
                FROM range(%d) r(i)) TO '%s' (COMPRESSION %s, DICTIONARY_SIZE_LIMIT 1)
          """
              .formatted(ROWS, path, codec));
    }
    QueryContext context = QueryContext.unlimited(1);
    StoredFile file = LocalStorage.INSTANCE.findFile(path.toString(), context);
    RowGroup whole = ParquetFormat.INSTANCE.describe(file, context).rowGroups().get(0);
    RowGroup mapped;
    try (RangeReader input = file.open(context)) {
      mapped = whole.withPageMap(ByteCursor.copyOf(whole.mapPages(input)));
    }

    for (int column = 0; column < 5; column++) {
      for (int step : new int[] {1, 7, 5003}) {
        assertThat(read(mapped, file, column, step, context))
            .as("column %d, every %d rows", column, step)
            .isEqualTo(read(whole, file, column, step, context));
      }
      QueryContext lookup = QueryContext.unlimited(1);
      read(mapped, file, column, ROWS, lookup);
      // The page with NULLs stays whole.
      assertThat(lookup.counters().get(Counter.BYTES_READ) < 220_000).isEqualTo(column < 4);
    }
  }

  @Test
  void snappyThatCopiesAcrossBlocksIsNotCut() {
    ByteSink page = new ByteSink();
    page.writeVarint(Seams.BLOCK + 4);
    page.write(61 << 2);
    page.writeNumber(Seams.BLOCK - 1, 2);
    page.repeat('a', Seams.BLOCK);
    page.write(1); // Four bytes from eight before.
    page.write(8);

    Seams seams = new Seams(ByteCursor.copyOf(page.toArray()), CompressionCodec.SNAPPY);

    assertThat(seams.reach(Seams.BLOCK)).isEqualTo(new Seams.Seam(page.size() - 2, Seams.BLOCK));
    assertThat(seams.reach(Seams.BLOCK + 4)).isNull();
  }

  /** Every so many rows, ending with the last. */
  private static List<Object> read(
      RowGroup group, StoredFile file, int column, int step, QueryContext context) {
    List<Object> values = new ArrayList<>();
    try (OpenRowGroup open = group.open(file.open(context), context)) {
      ColumnReader reader = open.reader(new FileColumn(List.of(column)));
      for (int base = 0; base < ROWS; base += 2000) {
        int first = base;
        int[] offsets =
            IntStream.range(0, 2000).filter(i -> (ROWS - 1 - first - i) % step == 0).toArray();
        if (offsets.length > 0) {
          Vector read = reader.read(new Selection(base, offsets, offsets.length));
          IntStream.range(0, read.size()).mapToObj(read::get).forEach(values::add);
        }
      }
    }
    return values;
  }
}
