package dev.inlay.planner.rule;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Makes two projections one, which drops the columns of a subquery that nothing reads. */
final class ProjectMergeRule extends PushRule<Project, Project> {
  ProjectMergeRule() {
    super(Project.class, Project.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Project top, Project bottom) {
    List<RexNode> merged = Substitution.tryApply(top.getProjects(), bottom.getProjects());
    return merged == null ? null : Rels.project(bottom.getInput(), merged);
  }
}
