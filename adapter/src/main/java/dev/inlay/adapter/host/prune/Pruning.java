package dev.inlay.adapter.host.prune;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * What a host's filter says about stored values. The filter's literals, parameters and other
 * constants are left for the host to evaluate, so that they mean here just what they mean there.
 */
public final class Pruning {
  private static final Part UNKNOWN = values -> Condition.always();

  private final List<DataType> columns;
  private final List<RexNode> constants = new ArrayList<>();
  private final Part whole;

  /** A condition that waits for the values of the constants. */
  private interface Part {
    Condition bind(List<@Nullable Object> values);
  }

  /** The conjuncts read a row of columns that have these stored types. */
  public Pruning(List<RexNode> conjuncts, List<DataType> columns) {
    this.columns = columns;
    this.whole = junction(conjuncts, true, true);
  }

  /** Whether any row could be ruled out. */
  public boolean prunes() {
    return whole != UNKNOWN;
  }

  public List<RexNode> constants() {
    return constants;
  }

  /** Holds for every row that the filter keeps, given the host's values for the constants. */
  public Condition bind(List<@Nullable Object> values) {
    return whole.bind(values);
  }

  /** The rows for which an expression may have this truth value, and not the other or NULL. */
  private Part where(RexNode node, boolean truth) {
    if (Constants.isConstant(node)) {
      int at = register(node);
      return values ->
          Objects.equals(values.get(at), truth) ? Condition.always() : Condition.never();
    }
    if (!(node instanceof RexCall call) || call.isA(SqlKind.CAST)) {
      return within(node, ValueSet.only(truth ? 1L : 0L));
    }
    List<RexNode> operands = call.getOperands();
    return switch (call.getKind()) {
      case AND -> junction(operands, truth, truth);
      case OR -> junction(operands, truth, !truth);
      case NOT -> where(operands.get(0), !truth);
      case IS_TRUE -> truth ? where(operands.get(0), true) : UNKNOWN;
      case IS_FALSE -> truth ? where(operands.get(0), false) : UNKNOWN;
      case IS_NOT_TRUE -> truth ? UNKNOWN : where(operands.get(0), true);
      case IS_NOT_FALSE -> truth ? UNKNOWN : where(operands.get(0), false);
      case IS_NULL -> within(operands.get(0), truth ? ValueSet.ONLY_NULL : ValueSet.NOT_NULL);
      case IS_NOT_NULL -> within(operands.get(0), truth ? ValueSet.NOT_NULL : ValueSet.ONLY_NULL);
      case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
          comparison(
              operands.get(0),
              truth ? call.getKind() : call.getKind().negateNullSafe(),
              operands.get(1));
      case LIKE -> truth ? like(call) : UNKNOWN;
      default -> UNKNOWN;
    };
  }

  private Part junction(List<RexNode> operands, boolean truth, boolean all) {
    List<Part> parts = new ArrayList<>();
    operands.forEach(operand -> parts.add(where(operand, truth)));
    if (all ? parts.stream().allMatch(UNKNOWN::equals) : parts.contains(UNKNOWN)) {
      return UNKNOWN;
    }
    return values -> {
      List<Condition> conditions = parts.stream().map(part -> part.bind(values)).toList();
      return all ? Condition.allOf(conditions) : Condition.anyOf(conditions);
    };
  }

  private Part within(RexNode node, ValueSet wanted) {
    Operand operand = Operand.of(node, columns);
    return operand == null ? UNKNOWN : values -> Condition.within(operand.column(), wanted);
  }

  private Part comparison(RexNode left, SqlKind kind, RexNode right) {
    if (Constants.isConstant(left) && !Constants.isConstant(right)) {
      return comparison(right, kind.reverse(), left);
    }
    Operand operand = comparable(left, kind, right);
    if (operand == null) {
      return UNKNOWN;
    }
    int at = register(right);
    return values -> Condition.within(operand.column(), operand.where(kind, values.get(at)));
  }

  /** ILIKE and NOT LIKE have the same kind, and an ESCAPE is a third operand. */
  private Part like(RexCall call) {
    List<RexNode> operands = call.getOperands();
    Operand operand =
        call.getOperator().equals(SqlStdOperatorTable.LIKE) && operands.size() == 2
            ? comparable(operands.get(0), SqlKind.EQUALS, operands.get(1))
            : null;
    if (operand == null) {
      return UNKNOWN;
    }
    int at = register(operands.get(1));
    return values ->
        Condition.within(
            operand.column(),
            values.get(at) instanceof String pattern ? Texts.like(pattern) : ValueSet.NONE);
  }

  private @Nullable Operand comparable(RexNode column, SqlKind kind, RexNode constant) {
    Operand operand = Constants.isConstant(constant) ? Operand.of(column, columns) : null;
    return operand != null && operand.comparesWith(constant.getType(), kind) ? operand : null;
  }

  private int register(RexNode constant) {
    constants.add(constant);
    return constants.size() - 1;
  }
}
