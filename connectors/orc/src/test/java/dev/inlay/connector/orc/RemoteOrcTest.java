package dev.inlay.connector.orc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Source;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.local.LocalStorage;
import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.Scans;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each stripe has a footer of its own, which must not cost a round trip of its own. */
@Timeout(60)
class RemoteOrcTest {
  private static final String SCHEMA = "struct<id:bigint,noise:bigint>";
  private static final int STRIPES = 6;
  private static final int STRIPE_ROWS = 2500;
  private static final QueryContext CONTEXT = QueryContext.unlimited(1);

  @TempDir Path folder;
  private final FakeBucket bucket = new FakeBucket(8 << 10);
  private final List<List<Object>> rows =
      Samples.randomRows(SCHEMA, STRIPES * STRIPE_ROWS, new Random(1));
  private Set<Long> footers;
  private Source table;

  @BeforeEach
  void write() throws IOException {
    Path path = Samples.write(folder.resolve("t.orc"), SCHEMA, rows, STRIPE_ROWS, usual -> usual);
    StoredFile file = (StoredFile) LocalStorage.INSTANCE.find(path.toString(), CONTEXT);
    // The last one may come with the file's tail.
    footers =
        new OrcFormat()
            .describe(file, CONTEXT).rowGroups().stream()
                .limit(STRIPES - 1)
                .map(stripe -> ((Stripe) stripe).footerBytes().start())
                .collect(Collectors.toSet());
    table = Scans.open(bucket.putAll(folder).location(), "t");
  }

  @Test
  void aScanFetchesThemTogetherAndOnce() {
    bucket.answerOnlyInRoundsOf(STRIPES - 1, this::isForFooter);
    assertThat(Scans.rows(table)).isEqualTo(rows);
    assertThat(bucket.takeRequests()).filteredOn(this::isForFooter).hasSize(STRIPES - 1);

    assertThat(Scans.rows(table)).isEqualTo(rows);
    assertThat(bucket.takeRequests()).noneMatch(this::isForFooter);
  }

  @Test
  void aLookupFetchesOnlyThatOfItsStripe() {
    assertThat(Scans.firstColumnIn(ValueSet.only(4321L), table, CONTEXT))
        .containsExactly(List.of(4321L));
    assertThat(bucket.takeRequests()).filteredOn(this::isForFooter).hasSize(1);
  }

  private boolean isForFooter(FakeBucket.Request request) {
    return footers.contains(request.position());
  }
}
