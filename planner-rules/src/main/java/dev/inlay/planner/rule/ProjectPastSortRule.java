package dev.inlay.planner.rule;

import dev.inlay.planner.rel.Paths;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Narrows the input of a sort or limit to its keys and the paths that a projection reads. */
final class ProjectPastSortRule extends PushRule<Project, Sort> {
  ProjectPastSortRule() {
    super(Project.class, Sort.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Project project, Sort sort) {
    Paths paths = new Paths();
    List<RexNode> expressions = paths.apply(project.getProjects());
    List<RelFieldCollation> keys = new ArrayList<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      RexNode column = RexInputRef.of(key.getFieldIndex(), sort.getRowType());
      keys.add(key.withFieldIndex(paths.positionOf(column)));
    }
    if (paths.coverAll(sort.getRowType().getFieldCount())) {
      return null;
    }
    RelNode input = Rels.project(sort.getInput(), paths.gathered());
    return Rels.project(
        LogicalSort.create(input, RelCollations.of(keys), sort.offset, sort.fetch), expressions);
  }
}
