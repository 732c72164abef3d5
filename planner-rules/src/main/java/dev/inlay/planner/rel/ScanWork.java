package dev.inlay.planner.rel;

import dev.inlay.engine.source.ScanAggregate;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * All that has been pushed into a scan. Each expression is over the table's own columns, and a path
 * is a column or a field reached from one through structs.
 *
 * @param outputs distinct paths
 * @param filters conjuncts, in the order in which they apply
 * @param aggregates if there are any, the scan returns the outputs and then these, as partials
 */
public record ScanWork(
    List<RexNode> outputs,
    List<RexNode> filters,
    List<Partial> aggregates,
    @Nullable FirstRows firstRows) {

  /** An aggregate of a path, or of none when it counts rows. */
  public record Partial(ScanAggregate.Kind kind, @Nullable RexNode path) {}

  /** The plan keeps only {@code fetch} rows after {@code offset}, in this order if there is one. */
  public record FirstRows(RexNode fetch, @Nullable RexNode offset, @Nullable Order order) {}

  /** The first key of a sort. */
  public record Order(RexNode path, boolean descending, boolean nullsFirst) {}

  public ScanWork withOutputs(List<RexNode> paths) {
    return new ScanWork(paths, filters, aggregates, firstRows);
  }

  public ScanWork plusFilters(List<RexNode> more) {
    return new ScanWork(
        outputs, Stream.concat(filters.stream(), more.stream()).toList(), aggregates, firstRows);
  }

  public ScanWork withAggregates(List<RexNode> keys, List<Partial> partials) {
    return new ScanWork(keys, filters, partials, firstRows);
  }

  public ScanWork withFirstRows(FirstRows rows) {
    return new ScanWork(outputs, filters, aggregates, rows);
  }
}
