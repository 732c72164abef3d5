package dev.inlay.planner.rule;

import dev.inlay.planner.rel.Generate;
import dev.inlay.planner.rel.Paths;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/** Has a generator repeat only the paths that a projection reads. */
final class ProjectPastGenerateRule extends PushRule<Project, Generate> {
  ProjectPastGenerateRule() {
    super(Project.class, Generate.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Project project, Generate generate) {
    int kept = generate.keptCount();
    Paths read = new Paths();
    read.apply(project.getProjects());
    Paths paths = new Paths();
    read.gathered().stream()
        .filter(path -> RelOptUtil.InputFinder.bits(path).length() <= kept)
        .forEach(paths::positionOf);
    if (paths.coverAll(kept)) {
      return null;
    }
    RelNode input = generate.getInput();
    List<RexNode> below = new ArrayList<>(paths.gathered());
    int shift = below.size() - kept;
    for (int argument = 0; argument < generate.call().arity(); argument++) {
      below.add(RexInputRef.of(kept + argument, input.getRowType()));
    }
    List<RexNode> moved = new ArrayList<>();
    for (RexNode path : read.gathered()) {
      moved.add(
          RelOptUtil.InputFinder.bits(path).length() <= kept
              ? paths.apply(path)
              : RexUtil.shift(path, shift));
    }
    return Rels.project(
        new Generate(Rels.project(input, below), generate.call()),
        project.getProjects().stream()
            .map(expression -> Substitution.apply(read.apply(expression), moved))
            .toList());
  }
}
