package dev.inlay.engine.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.memory.MemoryBudget;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.runtime.Warnings;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.StructVector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Runs plans and boxes what they return. */
final class Results {
  private Results() {}

  static QueryContext context(int threads, long memoryLimit) {
    return new QueryContext(
        threads,
        new MemoryBudget(memoryLimit),
        new Cancellation(Duration.ZERO),
        new Counters(),
        new Warnings());
  }

  /** So little memory that every operator spills at once. */
  static QueryContext spilling(int threads) {
    return context(threads, 1);
  }

  static List<List<Object>> of(Plan plan, int threads) {
    return of(plan, QueryContext.unlimited(threads));
  }

  static List<List<Object>> of(Plan plan, QueryContext context) {
    List<List<Object>> rows = rows(Executor.run(plan, context));
    assertThat(context.memory().reserved()).isZero();
    return rows;
  }

  static List<List<Object>> rows(BatchReader reader) {
    List<List<Object>> rows = new ArrayList<>();
    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
      assertThat(batch.size()).isBetween(1, Batch.MAX_ROWS);
      StructVector struct = new StructVector(batch.columns(), null, batch.size());
      IntStream.range(0, batch.size()).forEach(row -> rows.add(struct.get(row)));
    }
    return rows;
  }

  static List<Object> pick(List<Object> row, List<Integer> columns) {
    return columns.stream().map(row::get).toList();
  }

  static void assertFails(Plan plan, QueryContext context, ErrorCode code, String message) {
    assertThatThrownBy(() -> of(plan, context))
        .isInstanceOfSatisfying(InlayException.class, e -> assertThat(e.code()).isEqualTo(code))
        .hasMessageContaining(message);
    assertThat(context.memory().reserved()).isZero();
  }
}
