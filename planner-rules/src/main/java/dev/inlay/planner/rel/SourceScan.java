package dev.inlay.planner.rel;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;

/** The scan that the rules push work into. Its digest holds all of that work. */
public final class SourceScan extends TableScan {
  private final SourceTable source;
  private final ScanWork work;

  private SourceScan(RelOptCluster cluster, RelOptTable table, SourceTable source, ScanWork work) {
    super(cluster, cluster.traitSetOf(Convention.NONE), List.of(), table);
    this.source = source;
    this.work = work;
  }

  /** Every column of every row. */
  static SourceScan of(RelOptCluster cluster, RelOptTable table, SourceTable source) {
    List<RexNode> columns =
        List.copyOf(cluster.getRexBuilder().identityProjects(table.getRowType()));
    SourceScan scan =
        new SourceScan(cluster, table, source, new ScanWork(columns, List.of(), List.of(), null));
    scan.rowType = table.getRowType();
    return scan;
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
    return factory.createStructType(
        types, IntStream.range(0, types.size()).mapToObj(i -> "$f" + i).toList());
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
