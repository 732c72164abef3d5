package dev.inlay.adapter.host;

import dev.inlay.planner.rel.ScanWork;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** Shows what was pushed into a scan in the host's EXPLAIN, with columns by name. */
final class WorkText extends RexShuttle {
  private final RelDataType table;

  WorkText(RelDataType table) {
    this.table = table;
  }

  RelWriter explain(ScanWork work, RelWriter writer) {
    writer
        .item("columns", names(work.outputs()))
        .itemIf("prune", names(work.filters()), !work.filters().isEmpty())
        .itemIf(
            "aggregates",
            work.aggregates().stream().map(this::call).collect(Collectors.joining(", ")),
            !work.aggregates().isEmpty());
    ScanWork.FirstRows first = work.firstRows();
    if (first == null) {
      return writer;
    }
    ScanWork.Order order = first.order();
    if (order != null) {
      writer.item("order", order.path().accept(this) + (order.descending() ? " DESC" : ""));
    }
    return writer
        .itemIf("offset", first.offset(), first.offset() != null)
        .item("fetch", first.fetch());
  }

  @Override
  public RexNode visitInputRef(RexInputRef column) {
    return new RexInputRef(column.getIndex(), column.getType()) {
      @Override
      public String toString() {
        return table.getFieldNames().get(getIndex());
      }
    };
  }

  private String names(List<RexNode> nodes) {
    return apply(nodes).stream().map(RexNode::toString).collect(Collectors.joining(", "));
  }

  private String call(ScanWork.Partial partial) {
    RexNode path = partial.path();
    return path == null ? "COUNT()" : partial.kind() + "(" + path.accept(this) + ")";
  }
}
