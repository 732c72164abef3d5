package dev.inlay.planner.rule;

import dev.inlay.planner.rel.Paths;
import dev.inlay.planner.rel.UnionAll;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/** Narrows each input of a union to the paths that a projection reads. */
final class ProjectPastUnionRule extends PushRule<Project, UnionAll> {
  ProjectPastUnionRule() {
    super(Project.class, UnionAll.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Project project, UnionAll union) {
    if (RexUtil.isIdentity(project.getProjects(), union.getRowType())) {
      return union;
    }
    Paths paths = new Paths();
    List<RexNode> expressions = paths.apply(project.getProjects());
    if (paths.coverAll(union.getRowType().getFieldCount())) {
      return null;
    }
    List<RelNode> inputs =
        union.getInputs().stream().map(input -> Rels.project(input, paths.gathered())).toList();
    return Rels.project(new UnionAll(inputs), expressions);
  }
}
