package dev.inlay.adapter.host;

import dev.inlay.adapter.host.prune.Pruning;
import dev.inlay.planner.lower.ScanLowering;
import dev.inlay.planner.rel.ScanWork;
import dev.inlay.planner.rel.SourceScan;
import dev.inlay.planner.rel.SourceTable;
import dev.inlay.planner.rule.ScanRules;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Inlay's scan in a host's plan, to whose planner it brings the rules. */
final class HostScan extends SourceScan {
  private static final List<RelOptRule> RULES =
      ScanRules.forHost((scan, conjunct) -> pruning(scan, List.of(conjunct)).prunes());

  private final HostLake lake;

  HostScan(
      RelOptCluster cluster,
      RelOptTable table,
      SourceTable source,
      @Nullable ScanWork work,
      HostLake lake) {
    super(cluster, table, source, work);
    this.lake = lake;
  }

  /** The pruning by some filters, in terms of the columns that a request for them would have. */
  static Pruning pruning(SourceScan scan, List<RexNode> filters) {
    ScanWork work = new ScanWork(scan.work().outputs(), filters, List.of(), null);
    ScanLowering lowering = new ScanLowering(scan.source(), work);
    return new Pruning(lowering.filters(), lowering.columnTypes());
  }

  HostLake lake() {
    return lake;
  }

  @Override
  public SourceScan with(ScanWork work) {
    return new HostScan(getCluster(), table, source(), work, lake);
  }

  /** Some of the host's rules fail on a row of no columns, so the cheapest column stays. */
  @Override
  public SourceScan returning(List<RexNode> paths) {
    return super.returning(
        paths.isEmpty()
            ? List.of(Collections.min(work().outputs(), Comparator.comparingInt(this::expense)))
            : paths);
  }

  /** The host has its own order for text and floats, and sees only the milliseconds of a time. */
  @Override
  public boolean sharesOrderOf(RelDataType type) {
    SqlTypeName name = type.getSqlTypeName();
    return SqlTypeName.INT_TYPES.contains(name)
        || name == SqlTypeName.DECIMAL
        || name == SqlTypeName.DATE;
  }

  @Override
  public void register(RelOptPlanner planner) {
    RULES.forEach(planner::addRule);
    planner.addRule(EnumerableInlayScan.RULE);
  }

  private int expense(RexNode path) {
    if (path instanceof RexInputRef column
        && source().abilities().partitionKeys().contains(column.getIndex())) {
      return 0;
    }
    return sharesOrderOf(path.getType()) ? 1 : 2;
  }
}
