package dev.inlay.engine.operator;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.source.ScanColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a {@link Condition} as SQL. */
final class ConditionText {
  private static final int MAX_LISTED = 8;

  private final ScanColumn column;

  private ConditionText(ScanColumn column) {
    this.column = column;
  }

  static String of(Condition condition, List<ScanColumn> columns) {
    boolean impossible = condition instanceof Condition.Within only && only.values().isEmpty();
    if (condition.isAlways() || condition.isNever() || impossible) {
      return condition.isAlways() ? "TRUE" : "FALSE";
    }
    return String.join(" AND ", conjuncts(condition, columns));
  }

  private static List<String> conjuncts(Condition condition, List<ScanColumn> columns) {
    List<String> texts = new ArrayList<>();
    for (Condition part : condition.conjuncts()) {
      List<String> alternatives = alternatives(part, columns);
      String text = String.join(" OR ", abridge(alternatives));
      texts.add(
          alternatives.size() > 1 && condition instanceof Condition.AllOf
              ? "(" + text + ")"
              : text);
    }
    return texts;
  }

  private static List<String> alternatives(Condition condition, List<ScanColumn> columns) {
    if (condition instanceof Condition.Within within) {
      return new ConditionText(columns.get(within.column())).alternatives(within.values());
    }
    if (condition instanceof Condition.AnyOf any) {
      return any.parts().stream().flatMap(part -> alternatives(part, columns).stream()).toList();
    }
    return List.of("(" + of(condition, columns) + ")");
  }

  private List<String> alternatives(ValueSet values) {
    List<String> texts = new ArrayList<>();
    ValueSet excluded = values.complement();
    if (excluded.ranges().isEmpty()) {
      texts.add(column.name() + " IS NOT NULL");
    } else if (excluded.isPoints()) {
      texts.add(points(excluded, " <> ", " NOT IN "));
    } else if (values.isPoints() && !values.ranges().isEmpty()) {
      texts.add(points(values, " = ", " IN "));
    } else {
      values.ranges().forEach(range -> texts.add(range(range)));
    }
    if (values.hasNull()) {
      texts.add(column.name() + " IS NULL");
    }
    return texts;
  }

  private String points(ValueSet points, String one, String many) {
    List<String> literals = points.ranges().stream().map(range -> literal(range.low())).toList();
    return column.name()
        + (literals.size() == 1
            ? one + literals.get(0)
            : many + "(" + String.join(", ", abridge(literals)) + ")");
  }

  private String range(Range range) {
    if (range.isPoint()) {
      return column.name() + " = " + literal(range.low());
    }
    if (range.lowInclusive() && range.highInclusive()) {
      return column.name() + " BETWEEN " + literal(range.low()) + " AND " + literal(range.high());
    }
    List<String> bounds = new ArrayList<>();
    if (range.low() != null) {
      bounds.add(column.name() + (range.lowInclusive() ? " >= " : " > ") + literal(range.low()));
    }
    if (range.high() != null) {
      bounds.add(column.name() + (range.highInclusive() ? " <= " : " < ") + literal(range.high()));
    }
    return String.join(" AND ", bounds);
  }

  private String literal(@Nullable Object value) {
    return new Constant(value, column.type()).describe(List.of());
  }

  private static List<String> abridge(List<String> items) {
    if (items.size() <= MAX_LISTED) {
      return items;
    }
    List<String> shown = new ArrayList<>(items.subList(0, MAX_LISTED - 1));
    shown.add("... " + (items.size() - shown.size()) + " more");
    return shown;
  }
}
