package dev.inlay.planner.join;

import dev.inlay.planner.rel.JoinRel;
import dev.inlay.planner.rel.Paths;
import dev.inlay.planner.rel.Rexes;
import dev.inlay.planner.rule.PushRule;
import dev.inlay.planner.rule.Rels;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Narrows the inputs of a join to the paths that it and the projection above it read. */
final class ProjectPastJoinRule extends PushRule<Project, JoinRel> {
  ProjectPastJoinRule() {
    super(Project.class, JoinRel.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Project project, JoinRel join) {
    int leftWidth = join.leftWidth();
    int mark = leftWidth + join.rightWidth();
    // From here on, a column is numbered as the conditions do it, and a mark comes after them all.
    List<RexNode> expressions =
        Rexes.move(
            project.getProjects(),
            at -> {
              if (!join.returnsLeft()) {
                return at + leftWidth;
              }
              return join.returnsMark() && at == leftWidth ? mark : at;
            });
    Paths read = new Paths();
    read.apply(expressions);
    read.apply(join.conditions());
    List<RexNode> left = within(read.gathered(), 0, leftWidth);
    List<RexNode> right = within(read.gathered(), leftWidth, mark);
    List<RexNode> both = Rexes.concat(left, right);
    if (both.stream().filter(RexInputRef.class::isInstance).count() == mark) {
      return null;
    }
    JoinRel narrow =
        new JoinRel(
            Rels.project(join.getLeft(), left),
            Rels.project(join.getRight(), Rexes.shift(right, -leftWidth)),
            join.kind(),
            over(both).apply(join.conditions()));
    List<RexNode> outputs = join.returnsLeft() ? left : right;
    return Rels.project(
        narrow,
        over(join.returnsLeft() && join.returnsRight() ? both : outputs).apply(expressions));
  }

  private static List<RexNode> within(List<RexNode> paths, int from, int to) {
    ImmutableBitSet columns = ImmutableBitSet.range(from, to);
    return paths.stream()
        .filter(path -> columns.contains(RelOptUtil.InputFinder.bits(path)))
        .toList();
  }

  /** Rewrites over a row that begins with these paths. A mark, which is not one, follows them. */
  private static Paths over(List<RexNode> row) {
    Paths paths = new Paths();
    row.forEach(paths::positionOf);
    return paths;
  }
}
