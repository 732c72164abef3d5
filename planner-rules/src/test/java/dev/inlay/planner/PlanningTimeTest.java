package dev.inlay.planner;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.planner.dialect.Catalog;
import dev.inlay.planner.dialect.syntax.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanningTimeTest {
  private static final Catalog NO_TABLES =
      new Catalog() {
        @Override
        public Catalog.Entry find(List<String> name) {
          return null;
        }

        @Override
        public List<String> names() {
          return List.of();
        }
      };

  @Test
  void planningEndsAtItsLimit() {
    String sql = "SELECT 1 UNION ALL SELECT 2";
    assertThatThrownBy(
            () ->
                QueryPlan.of(
                    Statement.parse(sql),
                    NO_TABLES,
                    Database.environment(sql),
                    ScanRequest.NO_LIMIT,
                    Duration.ofNanos(1)))
        .isInstanceOf(InlayException.class)
        .hasMessageContaining("planning_time");
  }

  @Test
  void aCancelStopsTheParser() {
    Cancellation cancellation = Cancellation.none();
    cancellation.cancel();
    assertThatThrownBy(() -> Statement.parse("SELECT 1" + ", 1".repeat(1000), cancellation))
        .hasMessageContaining("cancelled");
  }
}
