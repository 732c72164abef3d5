package dev.inlay.lake.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.index.build.Indexer;
import dev.inlay.lake.scan.TableSource;
import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.IndexedTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableIndexesTest {
  private static final Path FIXTURE = Path.of("src/test/resources/sidecar-1/t.parquet");

  @Test
  void aSidecarThatIsRefusedCountsAsStaleAndIsLeftAlone(@TempDir Path folder) throws Exception {
    Files.copy(FIXTURE, folder.resolve("t.parquet"));
    IndexedTable.local(folder, "t", 1).index("id");
    FakeBucket bucket = new FakeBucket(1 << 10);
    TableSource table = (TableSource) IndexedTable.remote(folder, bucket, "t", 1).source();
    bucket.before(
        (request, attempt) -> {
          if (request.kind() == FakeBucket.Kind.READ && request.key().endsWith(".idx")) {
            throw new InlayException(ErrorCode.ACCESS_DENIED, "No permission: " + request.key());
          }
        });
    QueryContext context = QueryContext.unlimited(1);
    TableIndexes indexes = new TableIndexes(table, context);
    assertThat(indexes.coverage()).extracting(IndexCoverage::stale).containsExactly(1L);
    assertThat(indexes.drop(List.of(List.of("id")), false))
        .containsExactly(Indexer.Outcome.UNCHANGED);
    assertThat(context.warnings().messages()).singleElement().asString().contains(".idx");
  }
}
