package dev.inlay.planner.join;

import dev.inlay.engine.plan.JoinKind;
import dev.inlay.planner.rel.Equality;
import dev.inlay.planner.rel.JoinRel;
import dev.inlay.planner.rel.PlanShape;
import dev.inlay.planner.rel.Rexes;
import dev.inlay.planner.rel.Shared;
import dev.inlay.planner.rule.Rels;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Orders each run of inner joins, and has every other join build its smaller side if it can. */
final class JoinOrder {
  /** A semi-join that keeps less than this share of one table's rows runs before the others. */
  private static final double SELECTIVE = 0.5;

  /** Holding fewer rows than this costs about what reading them does. */
  private static final double MANY_ROWS = 10_000;

  private static final double FEW_SHARE = 0.1;

  /** A shared side occurs twice in the plan, which would double with each of many subqueries. */
  private static final int MAX_SHARED_OPERATORS = 100;

  private final Estimator estimator;

  JoinOrder(Estimator estimator) {
    this.estimator = estimator;
  }

  RelNode apply(RelNode rel) {
    return build(gather(rel));
  }

  private RelNode build(JoinGraph graph) {
    return new GreedyOrder(graph, estimator).build();
  }

  private JoinGraph gather(RelNode rel) {
    if (rel instanceof Project project
        && project.getProjects().stream().allMatch(RexInputRef.class::isInstance)) {
      return gather(project.getInput()).select(project.getProjects());
    }
    if (!(rel instanceof JoinRel join)) {
      return JoinGraph.of(Rels.mapInputs(rel, this::apply));
    }
    JoinGraph left = gather(join.getLeft());
    if (join.kind() == JoinKind.INNER) {
      return left.join(gather(join.getRight()), join.conditions());
    }
    RelNode right = apply(join.getRight());
    JoinGraph reduced = join.kind() == JoinKind.SEMI ? reduceOneInput(left, join, right) : null;
    return reduced != null
        ? reduced
        : JoinGraph.of(
            buildSmaller(new JoinRel(build(left), right, join.kind(), join.conditions())));
  }

  /** The graph with a semi-join on the one input that it reads, or null if that does not pay. */
  private @Nullable JoinGraph reduceOneInput(JoinGraph graph, JoinRel join, RelNode right) {
    int leftWidth = join.leftWidth();
    int[] read =
        RelOptUtil.InputFinder.bits(join.conditions(), null).toList().stream()
            .filter(column -> column < leftWidth)
            .mapToInt(column -> graph.inputOf(graph.outputs().get(column)))
            .distinct()
            .toArray();
    if (read.length != 1) {
      return null;
    }
    RelNode input = graph.inputs().get(read[0]);
    if (estimator.of(right).rows() >= estimator.of(input).rows()) {
      // The left will be built, so the other joins should shrink it first.
      return null;
    }
    int start = graph.start(read[0]);
    int width = input.getRowType().getFieldCount();
    List<RexNode> conditions =
        Rexes.move(
            join.conditions(),
            at -> at < leftWidth ? graph.outputs().get(at) - start : at - leftWidth + width);
    JoinRel early = new JoinRel(input, right, JoinKind.SEMI, conditions);
    return estimator.matchedShare(early) < SELECTIVE
        ? graph.withInput(read[0], buildSmaller(early))
        : null;
  }

  /**
   * A join that has no mirror image must hold its right side. So if the left rows are few, they are
   * shared, and first used to drop the right rows that none of them asks for.
   */
  private RelNode reduceRight(JoinRel join) {
    int leftWidth = join.leftWidth();
    int rightWidth = join.rightWidth();
    // The first condition of IN also needs the rows that leave it in doubt.
    List<RexNode> keys =
        join.conditions().stream()
            .skip(join.kind() == JoinKind.MARK ? 1 : 0)
            .filter(part -> Equality.keyOf(part, leftWidth) != null)
            .toList();
    double rightRows = estimator.of(join.getRight()).rows();
    if (keys.isEmpty()
        || rightRows < MANY_ROWS
        || PlanShape.isLargerThan(join.getLeft(), MAX_SHARED_OPERATORS)
        || estimator.of(join.getLeft()).rows() > FEW_SHARE * rightRows) {
      return join;
    }
    RelNode few = new Shared(join.getLeft());
    List<RexNode> asked = Rexes.move(keys, at -> at < leftWidth ? at + rightWidth : at - leftWidth);
    return new JoinRel(
        few,
        new JoinRel(join.getRight(), few, JoinKind.SEMI, asked),
        join.kind(),
        join.conditions());
  }

  private RelNode buildSmaller(JoinRel join) {
    JoinKind mirror =
        switch (join.kind()) {
          case LEFT -> JoinKind.RIGHT;
          case RIGHT -> JoinKind.LEFT;
          case FULL -> JoinKind.FULL;
          case SEMI -> JoinKind.RIGHT_SEMI;
          case ANTI -> JoinKind.RIGHT_ANTI;
          default -> null;
        };
    if (mirror == null) {
      return reduceRight(join);
    }
    return estimator.of(join.getLeft()).rows() < estimator.of(join.getRight()).rows()
        ? Mirror.of(join, mirror)
        : join;
  }
}
