package dev.inlay.engine.expression;

import dev.inlay.engine.error.Limit;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;

/** An expression that is computed from others. */
sealed interface Compound extends Expression
    permits Call, Junction, InList, TupleSet, Case, Coalesce, ListLambda {
  List<Expression> operands();

  /** How many parts it has, with one that is used twice counted twice. */
  default long size() {
    return sizeOver(operands());
  }

  /** NULLIF and IN repeat an operand, so nesting them doubles the size each time. */
  static long sizeOver(List<Expression> operands) {
    long size = 1;
    for (Expression operand : operands) {
      size += operand instanceof Compound compound ? compound.size() : 1;
      Limit.PLAN_SIZE.check(size, "An expression");
    }
    return size;
  }

  /** An evaluator that does the work for every row. */
  Evaluator newRowEvaluator();

  @Override
  default BitSet columns() {
    BitSet columns = new BitSet();
    for (Expression operand : operands()) {
      columns.or(operand.columns());
    }
    return columns;
  }

  @Override
  default boolean isDeterministic() {
    for (Expression operand : operands()) {
      if (!operand.isDeterministic()) {
        return false;
      }
    }
    return true;
  }

  @Override
  default Evaluator newEvaluator() {
    BitSet columns = columns();
    return columns.cardinality() == 1 && isDeterministic()
        ? new DictionaryEvaluator(columns.nextSetBit(0), newRowEvaluator())
        : newRowEvaluator();
  }

  /** An operand in SQL, in parentheses if an operator next to it could be misread. */
  static String describeOperand(Expression operand, List<String> columnNames) {
    boolean loose =
        operand instanceof Junction
            || operand instanceof InList
            || operand instanceof TupleSet
            || (operand instanceof Call call && call.notation().isOperator());
    return loose ? "(" + operand.describe(columnNames) + ")" : operand.describe(columnNames);
  }

  static String describeAll(List<Expression> operands, List<String> columnNames) {
    return operands.stream()
        .map(operand -> operand.describe(columnNames))
        .collect(Collectors.joining(", "));
  }
}
