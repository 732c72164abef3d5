package dev.inlay.adapter.managed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.index.IndexOptions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManagedIndexTest extends ManagedLake {
  private static final String INDEXES =
      "SELECT column_name, files_indexed, files_missing FROM sys.indexes";
  private static final String WORK =
      "SELECT index_hits, index_misses, folders_listed FROM sys.last_query";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anIndexServesEveryVersionWithoutAListing(boolean elsewhere) {
    String folder = elsewhere ? home.resolve("indexes").toString() : null;
    open(lake, LakeOptions.DEFAULTS.withIndex(new IndexOptions(folder, 1)));
    assertThat(value("CREATE INDEX ON t (label)")).isEqualTo("2 0 0");
    assertThat(value(INDEXES)).isEqualTo("label 2 0");

    assertThat(value("SELECT id FROM t WHERE label = md5('8')")).isEqualTo("8");
    assertThat(value(WORK)).isEqualTo("1 1 0");
    assertThat(rows("SELECT id FROM t WHERE label = md5('7')")).isEmpty();
    assertThat(value(WORK)).isEqualTo("1 1 0");
    assertThat(value("SELECT id FROM t FOR VERSION AS OF 1 WHERE word = md5('7')")).isEqualTo("7");
    assertThat(value(WORK)).isEqualTo("1 1 0");
  }

  @Test
  void anIndexFollowsItsColumnThroughASwapOfNames() {
    rows("CREATE INDEX ON t (label)");
    table.commit(
        List.of(
            FakeTable.column("label", SimpleType.BIGINT, "c1"),
            FakeTable.column("id", SimpleType.VARCHAR, "c2")),
        FIRST,
        SECOND);
    rows("REFRESH");
    assertThat(value(INDEXES)).isEqualTo("id 2 0");
    assertThat(value("SELECT label FROM t WHERE id = md5('1500')")).isEqualTo("1500");
    assertRefused("DROP INDEX ON t (label)", "has no index on 'label'");
    assertThat(value("DROP INDEX ON 't' (id)")).isEqualTo("2 0");
    assertThat(rows(INDEXES)).isEmpty();
  }

  @Test
  void theIndexOfADroppedColumnGoesByItsStoredName() {
    rows("CREATE INDEX ON t (label)");
    table.commit(List.of(ID, DAY), FIRST, SECOND);
    assertThat(value("DROP INDEX ON t (c2)")).isEqualTo("2 0");
  }

  @Test
  void onlyTheTablesOwnStoredColumnsCanBeIndexed() {
    assertRefused("CREATE INDEX ON t (day)", "is a partition key");
    assertRefused("CREATE INDEX ON t (c2)", "Unknown column");
  }
}
