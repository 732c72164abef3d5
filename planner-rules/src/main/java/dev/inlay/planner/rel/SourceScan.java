package dev.inlay.planner.rel;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** The scan that the rules push work into. Its digest holds all of that work. */
public class SourceScan extends TableScan {
  private final SourceTable source;
  private final ScanWork work;

  /** With no work, it returns every column of every row. */
  protected SourceScan(
      RelOptCluster cluster, RelOptTable table, SourceTable source, @Nullable ScanWork work) {
    super(cluster, cluster.traitSetOf(Convention.NONE), List.of(), table);
    this.source = source;
    if (work == null) {
      this.rowType = table.getRowType();
      this.work =
          new ScanWork(
              List.copyOf(cluster.getRexBuilder().identityProjects(rowType)),
              List.of(),
              List.of(),
              null);
    } else {
      this.work = work;
    }
  }

  public SourceTable source() {
    return source;
  }

  public ScanWork work() {
    return work;
  }

  public SourceScan with(ScanWork newWork) {
    return new SourceScan(getCluster(), table, source, newWork);
  }

  /** Whether more than a choice of columns can be pushed: nothing goes under a limit or a sum. */
  public boolean takesWork() {
    return source.abilities().pushdown() && work.aggregates().isEmpty() && work.firstRows() == null;
  }

  /** The same scan, returning the paths that the plan above reads. */
  public SourceScan returning(List<RexNode> paths) {
    return with(work.withOutputs(paths));
  }

  /** Whether the plan above orders the values of a type as the engine does. */
  public boolean sharesOrderOf(RelDataType type) {
    return true;
  }

  @Override
  public RelDataType deriveRowType() {
    RelDataTypeFactory factory = getCluster().getTypeFactory();
    List<RelDataType> types = new ArrayList<>();
    work.outputs().forEach(path -> types.add(path.getType()));
    for (ScanWork.Partial partial : work.aggregates()) {
      types.add(
          switch (partial.kind()) {
            case COUNT_ROWS, COUNT -> factory.createSqlType(SqlTypeName.BIGINT);
            case MIN, MAX -> requireNonNull(partial.path()).getType();
          });
    }
    return RelTypes.unnamed(types);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer)
        .item("outputs", work.outputs())
        .itemIf("filters", work.filters(), !work.filters().isEmpty())
        .itemIf("aggregates", work.aggregates(), !work.aggregates().isEmpty())
        .itemIf("firstRows", work.firstRows(), work.firstRows() != null);
  }
}
