package dev.inlay.planner;

import dev.inlay.engine.condition.Evidence;
import dev.inlay.engine.condition.Verdict;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanAggregate;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** A table of boxed rows that does all that a request asks, naively, and remembers the request. */
final class MemorySource implements Source {
  private final List<Field> columns;
  private final List<List<Object>> rows;
  private ScanRequest request;

  MemorySource(List<Field> columns, List<List<Object>> rows) {
    this.columns = columns;
    this.rows = rows;
  }

  ScanRequest request() {
    return request;
  }

  @Override
  public List<Field> columns() {
    return columns;
  }

  @Override
  public Splits scan(ScanRequest asked, QueryContext context) {
    request = asked;
    List<Split> splits = new ArrayList<>();
    for (List<Object> row : rows) {
      List<Object> values =
          asked.columns().stream().map(column -> follow(row, column.path())).toList();
      if (splits.size() < asked.limit() && passes(values)) {
        splits.add(new OneRow(batch(asked.outputTypes(), output(values))));
      }
    }
    Iterator<Split> remaining = splits.iterator();
    return new Splits() {
      @Override
      public Split next() {
        return remaining.hasNext() ? remaining.next() : null;
      }

      @Override
      public void close() {}
    };
  }

  private static Object follow(Object value, List<Integer> path) {
    return path.isEmpty() || value == null
        ? value
        : follow(((List<?>) value).get(path.get(0)), path.subList(1, path.size()));
  }

  private boolean passes(List<Object> values) {
    Evidence evidence =
        (column, wanted) ->
            wanted.contains(values.get(column)) ? Verdict.ALL_ROWS : Verdict.NO_ROWS;
    Batch row = batch(request.columns().stream().map(ScanColumn::type).toList(), values);
    return request.condition().narrow(evidence).isAlways()
        && request.residuals().stream()
            .allMatch(residual -> residual.newEvaluator().select(row, new int[1]) == 1);
  }

  /** The outputs, and the partial aggregates of this one row. */
  private List<Object> output(List<Object> values) {
    List<Object> output = new ArrayList<>();
    request.outputs().forEach(column -> output.add(values.get(column)));
    for (ScanAggregate aggregate : request.aggregates()) {
      output.add(
          switch (aggregate.kind()) {
            case COUNT_ROWS -> 1L;
            case COUNT -> values.get(aggregate.column()) == null ? 0L : 1L;
            case MIN, MAX -> values.get(aggregate.column());
          });
    }
    return output;
  }

  private static Batch batch(List<DataType> types, List<Object> values) {
    List<Vector> vectors = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      vectors.add(Vector.of(types.get(i), Collections.singletonList(values.get(i))));
    }
    return new Batch(vectors, 1);
  }

  private record OneRow(Batch batch) implements Split {
    @Override
    public long rows() {
      return 1;
    }

    @Override
    public long memory() {
      return 0;
    }

    @Override
    public BatchReader open() {
      return BatchReader.of(List.of(batch));
    }
  }
}
