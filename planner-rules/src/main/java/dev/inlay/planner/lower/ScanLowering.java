package dev.inlay.planner.lower;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.expression.Pushdown;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.source.ScanAggregate;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.TopRows;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.StructType;
import dev.inlay.planner.rel.Paths;
import dev.inlay.planner.rel.ScanWork;
import dev.inlay.planner.rel.SourceScan;
import dev.inlay.planner.rel.SourceTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Turns the work pushed into a scan into the request for one execution. */
public final class ScanLowering {
  private final SourceTable table;
  private final List<Integer> outputs;
  private final List<RexNode> filters;
  private final List<ScanAggregate> aggregates = new ArrayList<>();
  private final @Nullable SortKey order;
  private final List<ScanColumn> columns;

  /** Settles all that is the same at every execution. */
  public ScanLowering(SourceTable table, ScanWork work) {
    this.table = table;
    Paths paths = new Paths();
    this.outputs = work.outputs().stream().map(paths::positionOf).toList();
    this.filters = paths.apply(work.filters());
    for (ScanWork.Partial partial : work.aggregates()) {
      RexNode path = partial.path();
      aggregates.add(new ScanAggregate(partial.kind(), path == null ? -1 : paths.positionOf(path)));
    }
    ScanWork.Order key = work.firstRows() == null ? null : work.firstRows().order();
    this.order =
        key == null
            ? null
            : new SortKey(paths.positionOf(key.path()), key.descending(), key.nullsFirst());
    Source source = table.source();
    List<Field> fields = source.allColumns();
    this.columns = paths.gathered().stream().map(path -> column(path, fields)).toList();
  }

  static Plan lower(SourceScan scan, ExpressionLowering expressions) {
    ScanLowering lowering = new ScanLowering(scan.source(), scan.work());
    ScanWork.FirstRows first = scan.work().firstRows();
    long needed =
        first == null
            ? ScanRequest.NO_LIMIT
            : OffsetAndLimit.of(first.offset(), first.fetch(), expressions).end();
    return lowering.lower(
        lowering.push(expressions.conjunction(lowering.filters, lowering.columnTypes())), needed);
  }

  /**
   * A filter may be impossible only for the type that a column is known to have, while a newer file
   * has a wider one. So it stays a condition on a column, which has the scan look at each footer.
   */
  private Pushdown push(Expression filter) {
    Pushdown pushdown = Pushdown.of(filter);
    if (!pushdown.condition().isNever() || filter.columns().isEmpty()) {
      return pushdown;
    }
    // Partition keys come last in a table, and would rule out the folders unseen.
    int stored =
        Collections.min(
            filter.columns().stream().boxed().toList(),
            Comparator.comparing(column -> columns.get(column).path().get(0)));
    return new Pushdown(new Condition.Within(stored, ValueSet.NONE), List.of());
  }

  /** The filters, over the request's columns. */
  public List<RexNode> filters() {
    return filters;
  }

  public List<DataType> columnTypes() {
    return columns.stream().map(ScanColumn::type).toList();
  }

  /** The scan for one execution, of which the plan keeps the first {@code needed} rows. */
  public Plan.Scan lower(Pushdown filter, long needed) {
    TopRows top =
        order == null || needed == 0 || needed == ScanRequest.NO_LIMIT
            ? null
            : new TopRows(order.column(), order.descending(), order.nullsFirst(), needed);
    long limit = top == null ? needed : ScanRequest.NO_LIMIT;
    return new Plan.Scan(
        table.name(),
        table.source(),
        new ScanRequest(
            columns, outputs, filter.condition(), filter.residuals(), aggregates, limit, top));
  }

  private static ScanColumn column(RexNode path, List<Field> table) {
    if (path instanceof RexInputRef column) {
      Field field = table.get(column.getIndex());
      return new ScanColumn(List.of(column.getIndex()), field.name(), field.type());
    }
    RexFieldAccess access = (RexFieldAccess) path;
    ScanColumn struct = column(access.getReferenceExpr(), table);
    int position = access.getField().getIndex();
    Field field = ((StructType) struct.type()).fields().get(position);
    List<Integer> positions = new ArrayList<>(struct.path());
    positions.add(position);
    return new ScanColumn(positions, struct.name() + "." + field.name(), field.type());
  }
}
