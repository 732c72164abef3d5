package dev.inlay.lake.scan;

import dev.inlay.engine.source.ScanAggregate;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import dev.inlay.lake.binding.ConstantColumn;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.Deletions;
import dev.inlay.lake.prune.Candidate;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a scan returns for COUNT, MIN and MAX: one for each row group whose metadata has
 * the answer, and one for each row of the others.
 */
final class PartialAggregates {
  private final ScanRequest request;
  private List<VectorBuilder> columns;

  private record Answered(Batch batch) implements Split {
    @Override
    public long rows() {
      return 0;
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

  PartialAggregates(ScanRequest request) {
    this.request = request;
    this.columns = emptyColumns();
  }

  /** The partial result of each decoded row taken alone. */
  static Vector ofEachRow(ScanAggregate aggregate, IntFunction<Vector> columns, int rows) {
    return switch (aggregate.kind()) {
      case COUNT_ROWS -> ConstantVector.of(SimpleType.BIGINT, 1L, rows);
      case COUNT -> countEach(columns.apply(aggregate.column()));
      case MIN, MAX -> columns.apply(aggregate.column());
    };
  }

  private static Vector countEach(Vector values) {
    if (!values.mayHaveNulls()) {
      return ConstantVector.of(SimpleType.BIGINT, 1L, values.size());
    }
    long[] counts = new long[values.size()];
    Arrays.setAll(counts, row -> values.isNull(row) ? 0 : 1);
    return new LongVector(counts, null, counts.length);
  }

  /** Adds a row for the candidate if its metadata settles everything, and says whether it did. */
  boolean addFromMetadata(Candidate candidate) {
    boolean settled =
        candidate.filter().keepsAllButDeleted()
            && liveRows(candidate) > 0
            && request.outputs().stream()
                .allMatch(column -> candidate.columns().get(column) instanceof ConstantColumn)
            && request.aggregates().stream().allMatch(aggregate -> isKnown(aggregate, candidate));
    if (settled) {
      Iterator<VectorBuilder> column = columns.iterator();
      request
          .outputs()
          .forEach(output -> column.next().appendValue(candidate.facts(output).lowest()));
      request
          .aggregates()
          .forEach(aggregate -> column.next().appendValue(answer(aggregate, candidate)));
    }
    return settled;
  }

  boolean isFull() {
    return columns.get(0).size() == Batch.MAX_ROWS;
  }

  /** A split of the rows added since the last call, or null if there are none. */
  @Nullable Split drain() {
    Batch batch =
        new Batch(columns.stream().map(VectorBuilder::build).toList(), columns.get(0).size());
    columns = emptyColumns();
    return batch.size() == 0 ? null : new Answered(batch);
  }

  private static boolean isKnown(ScanAggregate aggregate, Candidate candidate) {
    if (candidate.filter().deleted() != null) {
      // Statistics still count the deleted rows.
      return aggregate.kind() == ScanAggregate.Kind.COUNT_ROWS;
    }
    return switch (aggregate.kind()) {
      case COUNT_ROWS -> true;
      case COUNT -> candidate.facts(aggregate.column()).nullCount() != ColumnFacts.UNKNOWN_COUNT;
      case MIN, MAX -> candidate.facts(aggregate.column()).exactBounds();
    };
  }

  private static @Nullable Object answer(ScanAggregate aggregate, Candidate candidate) {
    return switch (aggregate.kind()) {
      case COUNT_ROWS -> liveRows(candidate);
      case COUNT -> candidate.rows() - candidate.facts(aggregate.column()).nullCount();
      case MIN -> candidate.facts(aggregate.column()).lowest();
      case MAX -> candidate.facts(aggregate.column()).highest();
    };
  }

  /** Zero if only reading can tell. */
  private static long liveRows(Candidate candidate) {
    Deletions.InGroup deleted = candidate.filter().deleted();
    if (deleted == null) {
      return candidate.rows();
    }
    return deleted.count() == ColumnFacts.UNKNOWN_COUNT ? 0 : candidate.rows() - deleted.count();
  }

  private List<VectorBuilder> emptyColumns() {
    return request.outputTypes().stream().map(VectorBuilder::of).toList();
  }
}
