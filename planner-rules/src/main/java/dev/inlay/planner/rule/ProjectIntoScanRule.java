package dev.inlay.planner.rule;

import dev.inlay.planner.rel.Paths;
import dev.inlay.planner.rel.ScanWork;
import dev.inlay.planner.rel.SourceScan;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/** Has a scan return only the columns and struct fields that are read. */
final class ProjectIntoScanRule extends PushRule<Project, SourceScan> {
  ProjectIntoScanRule() {
    super(Project.class, SourceScan.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Project project, SourceScan scan) {
    ScanWork work = scan.work();
    if (!work.aggregates().isEmpty() || !project.getVariablesSet().isEmpty()) {
      return null;
    }
    if (RexUtil.isIdentity(project.getProjects(), scan.getRowType())) {
      return scan;
    }
    Paths paths = new Paths();
    List<RexNode> expressions =
        project.getProjects().stream()
            .map(expression -> paths.apply(Substitution.apply(expression, work.outputs())))
            .toList();
    SourceScan narrowed = scan.returning(paths.gathered());
    return narrowed.work().equals(work) ? null : Rels.project(narrowed, expressions);
  }
}
