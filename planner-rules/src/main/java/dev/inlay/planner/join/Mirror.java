package dev.inlay.planner.join;

import dev.inlay.engine.plan.JoinKind;
import dev.inlay.planner.rel.JoinRel;
import dev.inlay.planner.rel.Rexes;
import dev.inlay.planner.rule.Rels;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Exchanges the inputs of a join. */
public final class Mirror {
  private Mirror() {}

  /** The same rows and columns, if {@code kind} is the mirror image of the join's own. */
  public static RelNode of(JoinRel join, JoinKind kind) {
    int leftWidth = join.leftWidth();
    int rightWidth = join.rightWidth();
    List<RexNode> conditions =
        Rexes.move(join.conditions(), at -> at < leftWidth ? at + rightWidth : at - leftWidth);
    JoinRel mirror =
        new JoinRel(/* left= */ join.getRight(), /* right= */ join.getLeft(), kind, conditions);
    List<RexNode> columns = Rexes.columns(mirror);
    return join.returnsRight()
        ? Rels.project(
            mirror,
            Rexes.concat(
                columns.subList(rightWidth, columns.size()), columns.subList(0, rightWidth)))
        : mirror;
  }
}
