package dev.inlay.connector.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.connector.iceberg.storage.TablePaths;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ManyFilesTest extends TableTestBase {
  private static final int MANIFESTS = 10;
  private static final int FILES_EACH = 1000;
  private static final int SOUGHT = 4321;

  /** All but the sought file are links to one whose footer, if it were read, would be a request. */
  @Test
  void aSelectiveQueryOpensOnlyTheFileThatMatches() throws Exception {
    WrittenTable t =
        create(2, WORDS, PartitionSpec.builderFor(WORDS).truncate("id", FILES_EACH).build());
    DataFile sought = t.append(t.row(SOUGHT, "sought"));
    DataFile other = t.write(sought.partition(), List.of(t.row(-1, "other")));
    for (int first = 0; first < MANIFESTS * FILES_EACH; first += FILES_EACH) {
      AppendFiles append = t.table.newFastAppend();
      for (int id = first; id < first + FILES_EACH; id++) {
        if (id != SOUGHT) {
          append.appendFile(link(t, other, id, first));
        }
      }
      append.commit();
    }

    String query = "SELECT word FROM t WHERE id = " + SOUGHT;
    assertThat(sql.rows(query)).containsExactly("sought");
    assertThat(counter("requests")).isLessThan(40);
    assertThat(sql.rows(query)).containsExactly("sought");
    assertThat(counter("bytes_read")).isLessThanOrEqualTo(sought.fileSizeInBytes());
    assertThat(sql.rows("SELECT id FROM t WHERE word = 'sought'")).containsExactly("" + SOUGHT);
    assertThat(sql.rows("SELECT files_read, row_groups_skipped_by_stats FROM sys.last_query"))
        .containsExactly("1|0");
    assertThat(sql.rows("SELECT count(*) FROM t")).containsExactly("10000");
    assertThat(counter("requests")).isGreaterThan(10_000);
  }

  private DataFile link(WrittenTable t, DataFile model, int id, int partition) throws IOException {
    Path link = lake.resolve("t/data/" + id + ".parquet");
    Files.createLink(link, Path.of(TablePaths.plain(model.location())));
    Map<Integer, ByteBuffer> bounds =
        Map.of(
            1,
            Conversions.toByteBuffer(Types.IntegerType.get(), id),
            2,
            model.lowerBounds().get(2));
    return DataFiles.builder(t.table.spec())
        .withPath("file:" + link)
        .withPartitionPath("id_trunc=" + partition)
        .withFileSizeInBytes(model.fileSizeInBytes())
        .withMetrics(
            new Metrics(
                1L, null, model.valueCounts(), model.nullValueCounts(), null, bounds, bounds))
        .build();
  }
}
