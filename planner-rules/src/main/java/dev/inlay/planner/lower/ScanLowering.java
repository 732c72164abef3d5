package dev.inlay.planner.lower;

import dev.inlay.engine.expression.Pushdown;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.source.ScanAggregate;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.TopRows;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.StructType;
import dev.inlay.planner.rel.Paths;
import dev.inlay.planner.rel.ScanWork;
import dev.inlay.planner.rel.SourceScan;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Turns the work pushed into a scan into the request for one execution. */
final class ScanLowering {
  private ScanLowering() {}

  static Plan lower(SourceScan scan, ExpressionLowering lowering) {
    ScanWork work = scan.work();
    Paths paths = new Paths();
    List<Integer> outputs = work.outputs().stream().map(paths::positionOf).toList();
    List<RexNode> filters = paths.apply(work.filters());
    List<ScanAggregate> aggregates = new ArrayList<>();
    for (ScanWork.Partial partial : work.aggregates()) {
      RexNode path = partial.path();
      aggregates.add(new ScanAggregate(partial.kind(), path == null ? -1 : paths.positionOf(path)));
    }

    long limit = ScanRequest.NO_LIMIT;
    TopRows top = null;
    ScanWork.FirstRows first = work.firstRows();
    if (first != null) {
      long needed = RowWindow.of(first.offset(), first.fetch(), lowering).end();
      ScanWork.Order order = first.order();
      if (order == null || needed == 0 || needed == ScanRequest.NO_LIMIT) {
        limit = needed;
      } else {
        top =
            new TopRows(
                paths.positionOf(order.path()), order.descending(), order.nullsFirst(), needed);
      }
    }

    Source source = scan.source().source();
    List<ScanColumn> columns =
        paths.gathered().stream().map(path -> column(path, source.allColumns())).toList();
    Pushdown pushdown =
        Pushdown.of(lowering.conjunction(filters, columns.stream().map(ScanColumn::type).toList()));
    return new Plan.Scan(
        scan.source().name(),
        source,
        new ScanRequest(
            columns, outputs, pushdown.condition(), pushdown.residuals(), aggregates, limit, top));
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
