package dev.inlay.planner.rule;

import dev.inlay.engine.source.ScanAggregate.Kind;
import dev.inlay.planner.rel.ScanWork;
import dev.inlay.planner.rel.ScanWork.Partial;
import dev.inlay.planner.rel.SourceScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Has a scan return COUNT, MIN and MAX in parts, which it can often take from metadata, and adds
 * the parts up. Any group keys must be partition keys, which are the same throughout a file.
 */
final class AggregateIntoScanRule extends OverScanRule<Aggregate> {
  private static final Partial COUNT_ROWS = new Partial(Kind.COUNT_ROWS, null);

  AggregateIntoScanRule(boolean throughProject) {
    super(Aggregate.class, throughProject);
  }

  @Override
  @Nullable RelNode rewrite(Aggregate aggregate, Input input) {
    List<RexNode> keys = partitionKeys(aggregate, input);
    if (keys == null || aggregate.getGroupType() != Aggregate.Group.SIMPLE) {
      return null;
    }
    List<Partial> partials = new ArrayList<>();
    List<AggregateCall> totals = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      Partial partial = partial(call, input);
      if (partial == null) {
        return null;
      }
      totals.add(total(call, keys.size() + partials.size()));
      partials.add(partial);
    }
    // SELECT DISTINCT has no call, but a scan gives partial rows only when asked for an aggregate.
    SourceScan scan = input.scan();
    ScanWork work =
        scan.work().withAggregates(keys, partials.isEmpty() ? List.of(COUNT_ROWS) : partials);
    return aggregate.copy(
        aggregate.getTraitSet(), scan.with(work), ImmutableBitSet.range(keys.size()), null, totals);
  }

  private static @Nullable List<RexNode> partitionKeys(Aggregate aggregate, Input input) {
    Set<Integer> allowed = input.scan().source().abilities().partitionKeys();
    List<RexNode> keys = new ArrayList<>();
    for (int key : aggregate.getGroupSet()) {
      if (!(input.path(key) instanceof RexInputRef column)
          || !allowed.contains(column.getIndex())
          || keys.contains(column)) {
        return null;
      }
      keys.add(column);
    }
    return keys;
  }

  private static @Nullable Partial partial(AggregateCall call, Input input) {
    SqlKind kind = call.getAggregation().getKind();
    List<Integer> arguments = call.getArgList();
    if (call.isDistinct() || call.hasFilter() || arguments.size() > 1) {
      return null;
    }
    if (arguments.isEmpty()) {
      return kind == SqlKind.COUNT ? COUNT_ROWS : null;
    }
    RexNode path = input.path(arguments.get(0));
    if (path == null) {
      return null;
    }
    return switch (kind) {
      case COUNT -> new Partial(Kind.COUNT, path);
      case MIN -> input.hasBounds(path) ? new Partial(Kind.MIN, path) : null;
      case MAX -> input.hasBounds(path) ? new Partial(Kind.MAX, path) : null;
      default -> null;
    };
  }

  private static AggregateCall total(AggregateCall call, int column) {
    if (call.getAggregation().getKind() != SqlKind.COUNT) {
      return call.withArgList(List.of(column));
    }
    return AggregateCall.create(
        SqlStdOperatorTable.SUM0,
        /* distinct= */ false,
        /* approximate= */ false,
        /* ignoreNulls= */ false,
        List.of(),
        List.of(column),
        /* filterArg= */ -1,
        /* distinctKeys= */ null,
        RelCollations.EMPTY,
        call.getType(),
        call.getName());
  }
}
