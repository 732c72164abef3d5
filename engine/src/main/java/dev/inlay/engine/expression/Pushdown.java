package dev.inlay.engine.expression;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.function.kernel.Inverse.Preimage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A filter in two parts: a row passes if it meets the condition and every residual is TRUE.
 *
 * <p>The translation asks for which rows an expression has a value in some set, starting from the
 * filter and {TRUE}. Each call turns the set into one for its argument, until a column is reached:
 * {@code NOT (year(d) < 2020)} goes from {TRUE} to {FALSE} to [2020, ∞) to [2020-01-01, ∞).
 */
public record Pushdown(Condition condition, List<Expression> residuals) {
  private static final ValueSet TRUE = ValueSet.only(1L);

  /** A condition that holds for all the rows in question and, if it is exact, for no others. */
  private record Translation(Condition condition, boolean exact) {
    static final Translation UNKNOWN = new Translation(Condition.always(), false);

    static Translation certain(boolean holds) {
      return new Translation(holds ? Condition.always() : Condition.never(), true);
    }
  }

  public static Pushdown of(Expression filter) {
    List<Condition> conditions = new ArrayList<>();
    List<Expression> residuals = new ArrayList<>();
    for (Expression conjunct :
        filter instanceof Junction all && all.isAnd() ? all.operands() : List.of(filter)) {
      Translation translation = translate(conjunct, TRUE);
      conditions.add(translation.condition());
      if (!translation.exact()) {
        residuals.add(conjunct);
      }
    }
    Condition condition = Condition.allOf(conditions);
    return new Pushdown(condition, condition.isNever() ? List.of() : residuals);
  }

  /** The rows for which an expression has one of these values, or null if no condition says so. */
  static @Nullable Condition exactly(Expression expression, ValueSet wanted) {
    Translation translation = translate(expression, wanted);
    return translation.exact() ? translation.condition() : null;
  }

  private static Translation translate(Expression expression, ValueSet wanted) {
    if (wanted.isEmpty()) {
      return Translation.certain(false);
    }
    if (expression instanceof Constant constant) {
      return Translation.certain(wanted.contains(constant.value()));
    }
    if (expression instanceof ColumnReference column) {
      return new Translation(Condition.within(column.index(), wanted), true);
    }
    if (expression instanceof Junction junction) {
      return translateJunction(junction, wanted);
    }
    if (expression instanceof InList in) {
      return follow(in.operand(), in.preimage(wanted));
    }
    if (expression instanceof TupleSet tuples && !wanted.hasNull() && !wanted.contains(0L)) {
      return new Translation(tuples.columnByColumn(), false);
    }
    if (expression instanceof Call call) {
      List<Expression> varying = new ArrayList<>(call.operands());
      varying.removeIf(Constant.class::isInstance);
      if (varying.size() == 1) {
        return follow(varying.get(0), call.overload().inverse().of(wanted));
      }
    }
    if (expression instanceof Coalesce coalesce
        && coalesce.operands().get(1) instanceof Constant fallback) {
      return translate(
          coalesce.operands().get(0), wanted.withNull(wanted.contains(fallback.value())));
    }
    return Translation.UNKNOWN;
  }

  private static Translation follow(Expression argument, Preimage preimage) {
    if (preimage.equals(Preimage.ANYTHING)) {
      return Translation.UNKNOWN;
    }
    Translation inner = translate(argument, preimage.values());
    return new Translation(inner.condition(), inner.exact() && preimage.exact());
  }

  /**
   * In the order FALSE, NULL, TRUE, an AND is the least of its operands and an OR the greatest. So
   * a set that takes in one end of that order holds the result if it holds all the operands, or
   * any.
   */
  private static Translation translateJunction(Junction junction, ValueSet wanted) {
    boolean wantsTrue = wanted.contains(1L);
    if (wantsTrue == wanted.contains(0L)) {
      return Translation.UNKNOWN;
    }
    List<Condition> parts = new ArrayList<>();
    boolean exact = true;
    for (Expression operand : junction.operands()) {
      Translation part = translate(operand, wanted);
      parts.add(part.condition());
      exact &= part.exact();
    }
    return new Translation(
        junction.isAnd() == wantsTrue ? Condition.allOf(parts) : Condition.anyOf(parts), exact);
  }
}
