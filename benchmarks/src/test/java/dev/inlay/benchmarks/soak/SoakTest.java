package dev.inlay.benchmarks.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SoakTest {
  private static final int ROWS = Ledger.FIRST_ROWS;

  private final Question scan = Question.of(Question.Kind.SCAN, ROWS, new Random(1));

  @Test
  void everyAnswerIsRightBesideAWriter(@TempDir Path lake) throws Exception {
    try (Soak soak = new Soak(Soak.directUrl(lake))) {
      soak.round(Duration.ofSeconds(2));
      assertThat(List.of(Event.ANSWERED, Event.APPENDED, Event.OPTIMIZED, Event.VACUUMED))
          .allSatisfy(event -> assertThat(soak.count(event)).as(event.label()).isPositive());
    }
  }

  @Test
  void onlyAWholeVersionOfTheTablePasses() {
    int next = ROWS + Ledger.BATCH_ROWS;
    answer(IntStream.range(0, ROWS)).end(next);
    answer(IntStream.range(0, next)).end(next);
    assertThatThrownBy(() -> answer(IntStream.range(0, ROWS - Ledger.BATCH_ROWS)).end(next))
        .hasMessageContaining("is missing");
    assertThatThrownBy(() -> answer(IntStream.range(0, next - 1)).end(next))
        .hasMessageContaining("is missing");
    assertThatThrownBy(() -> answer(IntStream.range(0, next)).end(ROWS))
        .hasMessageContaining("never written");
    assertThatThrownBy(() -> answer(IntStream.of(1, 1))).hasMessageContaining("came twice");
    assertThatThrownBy(() -> new Check(scan, ROWS).row(1, 0))
        .hasMessageContaining("has the value 0");
  }

  @Test
  void lastingGrowthFailsButAPeakDoesNot() {
    Vitals usual = new Vitals(50 << 20, 10, 50, 20);
    Vitals leaking = new Vitals(50 << 20, 10, 50, 60);
    Vitals.requireLevel(List.of(usual, usual, leaking, usual, usual, leaking));
    assertThatThrownBy(() -> Vitals.requireLevel(List.of(usual, usual, leaking)))
        .hasMessage("The open handles grew from 20 to 60");
  }

  private Check answer(IntStream ids) {
    Check check = new Check(scan, ROWS);
    ids.forEach(id -> check.row(id, Ledger.amount(id)));
    return check;
  }
}
