package dev.inlay.engine.expression;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Vector;
import java.util.List;

/** COALESCE. Each operand sees only the rows that are still NULL. */
record Coalesce(List<Expression> operands) implements Compound {
  @Override
  public DataType type() {
    return operands.get(0).type();
  }

  @Override
  public Evaluator newRowEvaluator() {
    List<Branch> branches = operands.stream().map(Branch::of).toList();
    return batch -> {
      Vector piece = branches.get(0).evaluator().evaluate(batch);
      if (!piece.mayHaveNulls()) {
        return piece;
      }
      Patchwork patchwork = new Patchwork(type(), batch.size());
      int[] open = Branch.allRows(batch.size());
      patchwork.put(open, piece);
      for (Branch branch : branches.subList(1, branches.size())) {
        int count = 0;
        for (int i = 0; i < piece.size(); i++) {
          open[count] = open[i];
          count += piece.isNull(i) ? 1 : 0;
        }
        if (count == 0) {
          break;
        }
        piece = branch.evaluate(batch, open, count);
        patchwork.put(open, piece);
      }
      return patchwork.build();
    };
  }

  @Override
  public String describe(List<String> columnNames) {
    return "coalesce(" + Compound.describeAll(operands, columnNames) + ")";
  }
}
