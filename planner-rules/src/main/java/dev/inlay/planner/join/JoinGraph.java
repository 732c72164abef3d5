package dev.inlay.planner.join;

import dev.inlay.planner.rel.Rexes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Inner joins in no order yet. Columns are numbered through all of the inputs in turn.
 *
 * @param outputs the columns that the joins return
 */
record JoinGraph(List<RelNode> inputs, List<RexNode> conditions, List<Integer> outputs) {
  static JoinGraph of(RelNode input) {
    return new JoinGraph(
        List.of(input),
        List.of(),
        IntStream.range(0, input.getRowType().getFieldCount()).boxed().toList());
  }

  /** The number of an input's first column. */
  int start(int input) {
    return inputs.subList(0, input).stream().mapToInt(in -> in.getRowType().getFieldCount()).sum();
  }

  int inputOf(int column) {
    int input = 0;
    for (int end = 0; ; input++) {
      end += inputs.get(input).getRowType().getFieldCount();
      if (column < end) {
        return input;
      }
    }
  }

  /** The conditions read this graph's outputs and then the other's. */
  JoinGraph join(JoinGraph other, List<RexNode> on) {
    int width = start(inputs.size());
    List<Integer> columns =
        Rexes.concat(outputs, other.outputs.stream().map(column -> column + width).toList());
    List<RexNode> all = Rexes.concat(conditions, Rexes.shift(other.conditions, width));
    return new JoinGraph(
        Rexes.concat(inputs, other.inputs),
        Rexes.concat(all, Rexes.move(on, columns::get)),
        columns);
  }

  JoinGraph select(List<RexNode> columns) {
    return new JoinGraph(
        inputs,
        conditions,
        columns.stream().map(column -> outputs.get(((RexInputRef) column).getIndex())).toList());
  }

  /** The replacement has the same columns. */
  JoinGraph withInput(int position, RelNode replacement) {
    List<RelNode> replaced = new ArrayList<>(inputs);
    replaced.set(position, replacement);
    return new JoinGraph(replaced, conditions, outputs);
  }
}
