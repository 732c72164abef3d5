package dev.inlay.planner;

import com.google.common.base.Suppliers;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.DeepStack;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.type.Field;
import dev.inlay.planner.dialect.Catalog;
import dev.inlay.planner.dialect.Translation;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.syntax.Statement;
import dev.inlay.planner.join.Estimator;
import dev.inlay.planner.join.JoinPlanner;
import dev.inlay.planner.lower.Lowering;
import dev.inlay.planner.rel.PlanShape;
import dev.inlay.planner.rel.Rexes;
import dev.inlay.planner.rel.SourceTable;
import dev.inlay.planner.rule.Rels;
import dev.inlay.planner.rule.RulePlanner;
import dev.inlay.planner.rule.ScanRules;
import dev.inlay.planner.rule.Stacks;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexNode;

/** A planned query. It holds no value and no file, so it may be kept and run many times. */
public final class QueryPlan {

  /** What any thread's stack has room for, even while the code is interpreted. */
  private static final int SHALLOW_HEIGHT = 160;

  /** An operator takes about as much memory as this many parts of an expression. */
  private static final int PARTS_PER_OPERATOR = 10;

  private final RelNode root;
  private final boolean deep;
  private final List<Field> columns;
  private final List<SourceTable> tables;
  private final Predicate<Environment> suits;

  private QueryPlan(RelNode root, Translation translation, Predicate<Environment> suits) {
    this.root = root;
    this.deep = PlanShape.height(root) > SHALLOW_HEIGHT;
    this.columns = translation.columns();
    this.tables = translation.tables();
    this.suits = translation.typedByValues() ? environment -> false : suits;
  }

  /** Plans for parameters of the same types as the environment's. */
  public static QueryPlan of(Statement statement, Catalog catalog, Environment environment) {
    return of(statement, catalog, environment, ScanRequest.NO_LIMIT);
  }

  /** The same for a caller who will read at most so many rows. The plan may still give more. */
  public static QueryPlan of(
      Statement statement, Catalog catalog, Environment environment, long rowsWanted) {
    return of(
        statement,
        catalog,
        environment,
        rowsWanted,
        Duration.ofSeconds(Limit.PLANNING_TIME.most()));
  }

  static QueryPlan of(
      Statement statement,
      Catalog catalog,
      Environment environment,
      long rowsWanted,
      Duration most) {
    Cancellation cancellation = environment.expressions().cancellation();
    Supplier<Environment> timed =
        Suppliers.memoize(() -> environment.stoppedBy(cancellation.forPlanning(most)));
    // How deep a statement is shows only once its views are in place.
    return DeepStack.call(
        () ->
            optimize(
                Translation.of(statement, catalog, environment, timed, newCluster()),
                timed.get(),
                rowsWanted));
  }

  private static QueryPlan optimize(
      Translation translation, Environment environment, long rowsWanted) {
    Cancellation cancellation = environment.expressions().cancellation();
    RelNode root = translation.root();
    if (PlanShape.isLargerThan(root, Limit.PLAN_SIZE.most() / PARTS_PER_OPERATOR)) {
      throw Limit.PLAN_SIZE.exceededBy("The statement's plan");
    }
    if (rowsWanted != ScanRequest.NO_LIMIT) {
      root = limitFinalSort(root, rowsWanted);
    }
    Predicate<Environment> suits = values -> true;
    if (branches(root)) {
      Estimator estimator = new Estimator(environment);
      root = JoinPlanner.plan(root, estimator, cancellation);
      suits = estimator.assumptions();
    }
    HepPlanner planner = new RulePlanner(ScanRules.PROGRAM, cancellation);
    planner.setRoot(Stacks.flatten(root));
    return new QueryPlan(planner.findBestExp(), translation, suits);
  }

  /** The labels and types of the result. A type may still widen with a parameter's value. */
  public List<Field> columns() {
    return columns;
  }

  /** Whether it serves other values: they decide no type, and call for no other order of joins. */
  public boolean suits(Environment environment) {
    return onFittingStack(() -> suits.test(environment));
  }

  /** Whether binding and running it may take more stack than an application's thread has. */
  public boolean isDeep() {
    return deep;
  }

  /** Does work that recurses through the plan. */
  public <T> T onFittingStack(Supplier<T> work) {
    return deep ? DeepStack.call(work) : work.get();
  }

  public boolean reads(SourceTable table) {
    return tables.contains(table);
  }

  /** The engine's plan for one execution. */
  public Plan bind(Environment environment) {
    return onFittingStack(() -> new Lowering(environment).lower(root));
  }

  /** Other operators stop when their reader does, but a sort would first order every row. */
  private static RelNode limitFinalSort(RelNode rel, long rows) {
    if (rel instanceof Sort sort && sort.fetch == null) {
      RexNode fetch = Rexes.BUILDER.makeBigintLiteral(BigDecimal.valueOf(rows));
      return LogicalSort.create(sort.getInput(), sort.getCollation(), sort.offset, fetch);
    }
    return rel instanceof Project ? Rels.mapInputs(rel, input -> limitFinalSort(input, rows)) : rel;
  }

  private static boolean branches(RelNode rel) {
    return rel.getInputs().size() > 1 || rel.getInputs().stream().anyMatch(QueryPlan::branches);
  }

  /** This sets a thread-local of Calcite's, so it must not run on an application's thread. */
  private static RelOptCluster newCluster() {
    HepPlanner idle = new HepPlanner(HepProgram.builder().build());
    RelOptCluster cluster = RelOptCluster.create(idle, Rexes.BUILDER);
    cluster.setMetadataQuerySupplier(NoMetadata::new);
    return cluster;
  }
}
