package dev.inlay.lake.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.index.build.Indexer;
import dev.inlay.lake.testkit.IndexedTable;
import dev.inlay.lake.testkit.Scans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every release reads the sidecars of format 1 that are of text, and takes them for current. */
class TextSidecarFixtureTest {
  private static final Path FIXTURE = Path.of("src/test/resources/sidecar-1");
  private static final long ROWS = 40;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"t.jsonl", "t.csv"})
  void isRenewedWithoutBuildingAndFindsItsRecords(String name) throws IOException {
    copy(name, FIXTURE, folder);
    IndexedTable table = IndexedTable.local(folder, "t", 1);

    assertThat(table.index()).containsExactly(Indexer.Outcome.RENEWED);
    for (long id = 0; id < ROWS; id++) {
      QueryContext context = QueryContext.unlimited(1);
      assertThat(Scans.firstColumnIn(ValueSet.only(id), table.source(), context))
          .containsExactly(List.of(id));
      assertThat(IndexedTable.Use.of(context.counters()))
          .isEqualTo(new IndexedTable.Use(1, 0, 0, 0));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"t.jsonl|''|{\"id\":%s,\"text\":\"%s\"}", "t.csv|id,text|%s,\"%s\""})
  @EnabledIfSystemProperty(named = "inlay.writeFixture", matches = "true")
  void writeTheFixture(String name, String header, String record) throws IOException {
    StringJoiner lines = new StringJoiner("\n").add(header);
    for (int row = 0; row < ROWS; row++) {
      lines.add(record.formatted(row * 7 % ROWS, "é".repeat(row % 5 * 4 + 1)));
    }
    Files.writeString(folder.resolve(name), lines.toString());
    assertThat(IndexedTable.local(folder, "t", 1).index("id", "text"))
        .containsExactly(Indexer.Outcome.BUILT);
    copy(name, folder, FIXTURE);
  }

  private static void copy(String data, Path from, Path to) throws IOException {
    for (String name : List.of(data, IndexedTable.sidecarOf(data))) {
      Files.copy(from.resolve(name), to.resolve(name), StandardCopyOption.REPLACE_EXISTING);
    }
  }
}
