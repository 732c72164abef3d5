package dev.inlay.engine.operator.window;

import dev.inlay.engine.aggregate.Accumulator;
import dev.inlay.engine.aggregate.AggregateFunction;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.vector.Batch;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates any span of rows in logarithmic time. A leaf is the state of a few rows, and node
 * {@code n} that of nodes {@code 2n} and {@code 2n + 1}. Rows reach a result in their order.
 */
final class SegmentTree {
  private static final int LEAF_ROWS = 8;

  /** A shorter span is added row by row, so that small frames never need the nodes built. */
  private static final int LONG_SPAN = 4 * LEAF_ROWS;

  private final AggregateFunction function;
  private final Batch arguments;
  private final OperatorContext context;
  private final int leaves;
  private @Nullable Accumulator nodes;

  SegmentTree(AggregateFunction function, Batch arguments, OperatorContext context) {
    this.function = function;
    this.arguments = arguments;
    this.context = context;
    this.leaves = arguments.size() / LEAF_ROWS;
  }

  /** Adds the rows of each span to the group that has the span's index. */
  void addSpans(Spans spans, Accumulator target) {
    int[] from = spans.from();
    int[] to = spans.to();
    int[] longSpans = new int[from.length];
    int longCount = 0;
    Transfers rows = Transfers.ofRows(arguments, target, context);
    for (int i = 0; i < from.length; i++) {
      if (spans.length(i) < LONG_SPAN) {
        rows.addAll(from[i], to[i], i);
      } else {
        rows.addAll(from[i], firstLeaf(from[i]) * LEAF_ROWS, i);
        longSpans[longCount++] = i;
      }
    }
    rows.flush();
    if (longCount == 0) {
      return;
    }
    Transfers states = Transfers.ofGroups(nodes(), target);
    for (int next = 0; next < longCount; next++) {
      int i = longSpans[next];
      cover(leaves + firstLeaf(from[i]), leaves + to[i] / LEAF_ROWS, i, states);
    }
    states.flush();
    for (int next = 0; next < longCount; next++) {
      int i = longSpans[next];
      rows.addAll(to[i] - to[i] % LEAF_ROWS, to[i], i);
    }
    rows.flush();
  }

  long retainedBytes() {
    return nodes == null ? 0 : nodes.retainedBytes();
  }

  private static int firstLeaf(int from) {
    return (from + LEAF_ROWS - 1) / LEAF_ROWS;
  }

  /**
   * Takes the fewest nodes that cover those from {@code left} up to {@code right}, left to right.
   */
  private static void cover(int left, int right, int group, Transfers states) {
    if (left >= right) {
      return;
    }
    if (left % 2 == 1) {
      states.add(left, group);
    }
    cover((left + 1) / 2, right / 2, group, states);
    if (right % 2 == 1) {
      states.add(right - 1, group);
    }
  }

  private Accumulator nodes() {
    if (nodes == null) {
      Accumulator built = function.accumulators().get();
      built.resize(2 * leaves);
      Transfers rows = Transfers.ofRows(arguments, built, context);
      for (int row = 0; row < leaves * LEAF_ROWS; row++) {
        rows.add(row, leaves + row / LEAF_ROWS);
      }
      rows.flush();
      Transfers children = Transfers.ofGroups(built, built);
      for (int node = leaves - 1; node > 0; node--) {
        children.addAll(2 * node, 2 * node + 2, node);
      }
      children.flush();
      nodes = built;
    }
    return nodes;
  }
}
