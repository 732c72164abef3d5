package dev.inlay.planner.join;

import dev.inlay.engine.plan.JoinKind;
import dev.inlay.planner.join.Profile.KeySpread;
import dev.inlay.planner.join.Profile.Spread;
import dev.inlay.planner.rel.Equality;
import dev.inlay.planner.rel.JoinRel;
import dev.inlay.planner.rel.Rexes;
import dev.inlay.planner.rule.Rels;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Orders inner joins by joining, again and again, the two trees that give the fewest rows. Pairs
 * that have a key come before all others, and the smaller of the two is built.
 */
final class GreedyOrder {
  private final JoinGraph graph;
  private final Estimator estimator;
  private final List<Tree> trees = new ArrayList<>();
  private final List<RexNode> columns = new ArrayList<>();
  private final Profile all;

  /** Columns of one type that must all be equal, so that any two of them make a key. */
  private final List<BitSet> equalColumns = new ArrayList<>();

  /** The other conditions that no join has applied yet. */
  private final List<Pending> pending = new ArrayList<>();

  /** The join of each pair of trees, best first. That of a tree since joined is passed over. */
  private final PriorityQueue<Step> steps =
      new PriorityQueue<>(
          Comparator.comparingInt(Step::rank)
              .thenComparingDouble(Step::rows)
              .thenComparingInt(step -> Math.min(step.probe().number(), step.build().number()))
              .thenComparingInt(step -> Math.max(step.probe().number(), step.build().number())));

  /** The numbers of the trees that are now part of another. */
  private final BitSet joined = new BitSet();

  private int treesMade;

  /**
   * Some joined inputs.
   *
   * @param layout numbers each of their columns as the graph does
   * @param keys for each set of equal columns, by its position, the first that the tree has. That
   *     is its probing input's, if that has one, so a run-time condition can reach it
   */
  private record Tree(
      int number,
      RelNode rel,
      List<Integer> layout,
      ImmutableBitSet columns,
      SortedMap<Integer, RexNode> keys,
      double rows) {}

  private record Pending(RexNode condition, ImmutableBitSet columns) {}

  /** A join that could come next. The lower its rank, the better its conditions. */
  private record Step(Tree probe, Tree build, List<RexNode> conditions, int rank, double rows) {}

  GreedyOrder(JoinGraph graph, Estimator estimator) {
    this.graph = graph;
    this.estimator = estimator;
    graph.conditions().forEach(this::add);
    List<Spread> spreads = new ArrayList<>();
    for (RelNode input : graph.inputs()) {
      int start = columns.size();
      columns.addAll(Rexes.shift(Rexes.columns(input), start));
      ImmutableBitSet own = ImmutableBitSet.range(start, columns.size());
      Profile profile = estimator.of(input);
      trees.add(new Tree(treesMade++, input, own.toList(), own, keysAmong(own), profile.rows()));
      spreads.addAll(profile.columns());
    }
    this.all = new Profile(trees.stream().mapToDouble(Tree::rows).max().orElse(1), spreads);
  }

  RelNode build() {
    offerSteps(0);
    while (trees.size() > 1) {
      Step best = steps.remove();
      if (!joined.get(best.probe().number()) && !joined.get(best.build().number())) {
        take(best);
      }
    }
    Tree tree = trees.get(0);
    List<RexNode> outputs = graph.outputs().stream().map(columns::get).toList();
    return Rels.project(tree.rel(), Rexes.move(outputs, tree.layout()::indexOf));
  }

  private void add(RexNode condition) {
    Equality equality = Equality.of(condition);
    if (equality != null
        && !equality.nullsMatch()
        && equality.left() instanceof RexInputRef left
        && equality.right() instanceof RexInputRef right
        && left.getType().equals(right.getType())) {
      BitSet merged = new BitSet();
      merged.set(left.getIndex());
      merged.set(right.getIndex());
      List<BitSet> touched = equalColumns.stream().filter(merged::intersects).toList();
      touched.forEach(merged::or);
      // A tree's equal columns are taken to have been compared, which within one input none are.
      if (merged.stream().map(graph::inputOf).distinct().count() == merged.cardinality()
          && merged.cardinality() > 1) {
        equalColumns.removeAll(touched);
        equalColumns.add(merged);
        return;
      }
    }
    pending.add(new Pending(condition, RelOptUtil.InputFinder.bits(condition)));
  }

  private SortedMap<Integer, RexNode> keysAmong(ImmutableBitSet own) {
    SortedMap<Integer, RexNode> keys = new TreeMap<>();
    for (int set = 0; set < equalColumns.size(); set++) {
      int column = equalColumns.get(set).nextSetBit(Math.max(own.nextSetBit(0), 0));
      if (column >= 0 && own.get(column)) {
        keys.put(set, columns.get(column));
      }
    }
    return keys;
  }

  /** Pairs each tree from this position on with all before it. */
  private void offerSteps(int from) {
    for (int at = from; at < trees.size(); at++) {
      Tree second = trees.get(at);
      for (Tree first : trees.subList(0, at)) {
        steps.add(first.rows() >= second.rows() ? step(first, second) : step(second, first));
      }
    }
  }

  private Step step(Tree probe, Tree build) {
    estimator.checkCancelled();
    List<RexNode> conditions = new ArrayList<>();
    List<KeySpread> keys = new ArrayList<>();
    for (int set : (probe.keys().size() < build.keys().size() ? probe : build).keys().keySet()) {
      RexNode left = probe.keys().get(set);
      RexNode right = build.keys().get(set);
      if (left != null && right != null) {
        conditions.add(new Equality(left, right, false).toCondition());
        keys.add(new KeySpread(all.spreadOf(left), all.spreadOf(right)));
      }
    }
    double rows = probe.rows() * build.rows();
    ImmutableBitSet both = probe.columns().union(build.columns());
    for (Pending part : pending) {
      if (both.contains(part.columns())) {
        conditions.add(part.condition());
        Equality equality = Equality.of(part.condition());
        if (equality != null && joins(equality, probe, build)) {
          keys.add(new KeySpread(all.spreadOf(equality.left()), all.spreadOf(equality.right())));
        } else if (equality != null && joins(equality, build, probe)) {
          keys.add(new KeySpread(all.spreadOf(equality.right()), all.spreadOf(equality.left())));
        } else {
          rows *= Profile.UNKNOWN_SHARE;
        }
      }
    }
    // Comparing with one row costs no more than a key does.
    boolean cheap = !keys.isEmpty() || (!conditions.isEmpty() && build.rows() <= 1);
    int rank = (cheap ? 0 : 1) + (conditions.isEmpty() ? 1 : 0);
    return new Step(probe, build, conditions, rank, Math.max(1, rows / Profile.domain(keys)));
  }

  private static boolean joins(Equality equality, Tree left, Tree right) {
    return reads(equality.left(), left) && reads(equality.right(), right);
  }

  private static boolean reads(RexNode expression, Tree tree) {
    ImmutableBitSet read = RelOptUtil.InputFinder.bits(expression);
    return !read.isEmpty() && tree.columns().contains(read);
  }

  private void take(Step step) {
    List<Integer> layout = Rexes.concat(step.probe().layout(), step.build().layout());
    ImmutableBitSet both = ImmutableBitSet.of(layout);
    RelNode join =
        new JoinRel(
            step.probe().rel(),
            step.build().rel(),
            JoinKind.INNER,
            Rexes.move(step.conditions(), layout::indexOf));
    estimator.remember(
        join, new Profile(step.rows(), layout.stream().map(all.columns()::get).toList()));
    // Every pair would have applied a condition that reads no column, and now one has.
    boolean outdated = pending.stream().anyMatch(part -> part.columns().isEmpty());
    if (outdated) {
      steps.clear();
    }
    pending.removeIf(part -> both.contains(part.columns()));
    joined.set(step.probe().number());
    joined.set(step.build().number());
    trees.removeIf(tree -> joined.get(tree.number()));
    SortedMap<Integer, RexNode> keys = new TreeMap<>(step.build().keys());
    keys.putAll(step.probe().keys());
    trees.add(new Tree(treesMade++, join, layout, both, keys, step.rows()));
    offerSteps(outdated ? 0 : trees.size() - 1);
  }
}
