package dev.inlay.planner.rule;

import dev.inlay.planner.rel.Paths;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Narrows a filter's input to the paths that it and the projection above it read. */
final class ProjectPastFilterRule extends PushRule<Project, Filter> {
  ProjectPastFilterRule() {
    super(Project.class, Filter.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Project project, Filter filter) {
    Paths paths = new Paths();
    List<RexNode> expressions = paths.apply(project.getProjects());
    RexNode condition = paths.apply(filter.getCondition());
    if (paths.coverAll(filter.getRowType().getFieldCount())) {
      return null;
    }
    RelNode input = Rels.project(filter.getInput(), paths.gathered());
    return Rels.project(filter.copy(filter.getTraitSet(), input, condition), expressions);
  }
}
