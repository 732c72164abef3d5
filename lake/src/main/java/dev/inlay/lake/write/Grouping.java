package dev.inlay.lake.write;

import dev.inlay.engine.operator.Executor;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.operator.pipeline.Scheduler;
import dev.inlay.engine.operator.sort.FullSort;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Brings the rows of each partition together, by a sort that spills. One file is then filled at a
 * time and a partition gets no more files than it fills, however many partitions there are.
 */
final class Grouping {
  private Grouping() {}

  /**
   * Hands over a plan's rows by their keys, and within those in the order that they came in.
   *
   * @param grouped whether they come so already
   */
  static void drain(
      Plan plan, List<Integer> keys, boolean grouped, QueryContext context, Consumer<Batch> into) {
    Plan byKeys = grouped ? plan : RowOrder.ledBy(keys, plan);
    if (byKeys != null) {
      try (BatchReader reader = Executor.run(byKeys, context)) {
        reader.drain(into);
      }
      return;
    }
    Executor.operate(
        context,
        operator -> {
          try (BatchReader sorted =
              new Scheduler(sort(plan, keys, operator), Scheduler.ALL_ROWS, operator)) {
            sorted.drain(into);
            return true;
          }
        });
  }

  private static Splits sort(Plan plan, List<Integer> keys, OperatorContext context) {
    List<DataType> types = append(plan.types(), SimpleType.BIGINT);
    List<SortKey> order =
        append(keys, types.size() - 1).stream().map(key -> new SortKey(key, false, false)).toList();
    FullSort sort = new FullSort(types, order, context);
    FullSort.Sink sink = sort.newSink();
    try (BatchReader rows = Executor.run(plan, context.query())) {
      long seen = 0;
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        sink.add(numbered(batch, seen));
        seen += batch.size();
      }
    }
    return sort.merge(List.of(sink));
  }

  private static Batch numbered(Batch batch, long first) {
    long[] numbers = new long[batch.size()];
    Arrays.setAll(numbers, row -> first + row);
    return new Batch(
        append(batch.columns(), new LongVector(numbers, null, numbers.length)), batch.size());
  }

  private static <T> List<T> append(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
