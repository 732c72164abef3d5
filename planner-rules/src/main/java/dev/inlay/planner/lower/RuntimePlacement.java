package dev.inlay.planner.lower;

import dev.inlay.engine.expression.ColumnReference;
import dev.inlay.engine.plan.JoinKey;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.source.RuntimeCondition;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.planner.rel.Rexes;
import dev.inlay.planner.rel.SourceScan;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/**
 * Follows a join's probe key down to the scan that supplies it, and has that scan wait for the
 * build side's keys. It passes only operators where a row that is dropped takes with it nothing but
 * rows with the same key.
 */
final class RuntimePlacement {
  private final Set<Source> takingWork = Collections.newSetFromMap(new IdentityHashMap<>());
  private final int key;
  private final List<RuntimeCondition> feedback;

  /** The condition is added to {@code feedback}, if a scan takes it. */
  RuntimePlacement(RelNode probe, int key, List<RuntimeCondition> feedback) {
    this.key = key;
    this.feedback = feedback;
    findSources(probe);
  }

  Plan place(Plan plan, int column) {
    if (plan instanceof Plan.Scan scan) {
      return intoScan(scan, column);
    }
    if (plan instanceof Plan.Filter filter) {
      return new Plan.Filter(place(filter.input(), column), filter.predicate());
    }
    if (plan instanceof Plan.Project project
        && project.expressions().get(column) instanceof ColumnReference input) {
      return new Plan.Project(place(project.input(), input.index()), project.expressions());
    }
    if (plan instanceof Plan.Aggregate aggregate && column < aggregate.keys().size()) {
      Plan input = place(aggregate.input(), aggregate.keys().get(column));
      return new Plan.Aggregate(input, aggregate.keys(), aggregate.calls());
    }
    return plan instanceof Plan.Join join ? throughJoin(join, column) : plan;
  }

  private Plan intoScan(Plan.Scan scan, int column) {
    ScanRequest request = scan.request();
    if (!takingWork.contains(scan.source()) || !request.aggregates().isEmpty()) {
      return scan;
    }
    RuntimeCondition condition = new RuntimeCondition(key, request.outputs().get(column));
    feedback.add(condition);
    return new Plan.Scan(
        scan.table(),
        scan.source(),
        request.withRuntime(Rexes.concat(request.runtime(), List.of(condition))));
  }

  private Plan throughJoin(Plan.Join join, int column) {
    int probed =
        switch (join.kind()) {
          case INNER -> equalProbeColumn(join, column);
          case LEFT, SEMI, ANTI, SINGLE, MARK, EXISTS -> column;
          case RIGHT, FULL, RIGHT_SEMI, RIGHT_ANTI -> Integer.MAX_VALUE;
        };
    return probed >= join.left().types().size()
        ? join
        : new Plan.Join(
            place(join.left(), probed),
            join.right(),
            join.kind(),
            join.keys(),
            join.residual(),
            join.feedback());
  }

  /** A key of the build side has the same value as its partner on the probe side. */
  private static int equalProbeColumn(Plan.Join join, int column) {
    int leftWidth = join.left().types().size();
    for (JoinKey pair : join.keys()) {
      if (column == leftWidth + pair.right()) {
        return pair.left();
      }
    }
    return column;
  }

  private void findSources(RelNode rel) {
    if (rel instanceof SourceScan scan && scan.takesWork()) {
      takingWork.add(scan.source().source());
    }
    rel.getInputs().forEach(this::findSources);
  }
}
