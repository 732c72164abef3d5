package dev.inlay.engine.condition;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The rows for which a filter is TRUE. There is no NOT and no third truth value: both are resolved
 * into the value sets when the condition is made. Build one with the factories, which simplify.
 */
public sealed interface Condition {
  /** Leaves every row in. */
  static Condition always() {
    return new AllOf(List.of());
  }

  /** Leaves no row in. */
  static Condition never() {
    return new AnyOf(List.of());
  }

  static Condition within(int column, ValueSet values) {
    if (values.isEmpty()) {
      return never();
    }
    return values.equals(ValueSet.ALL) ? always() : new Within(column, values);
  }

  static Condition allOf(List<Condition> conditions) {
    List<Condition> parts = new ArrayList<>();
    for (Condition condition : conditions) {
      parts.addAll(condition.conjuncts());
    }
    parts = mergeByColumn(parts, Condition::intersection);
    if (parts.stream().anyMatch(Condition::isNever)) {
      return never();
    }
    return parts.size() == 1 ? parts.get(0) : new AllOf(parts);
  }

  static Condition anyOf(List<Condition> conditions) {
    List<Condition> parts = new ArrayList<>();
    for (Condition condition : conditions) {
      parts.addAll(condition instanceof AnyOf any ? any.parts() : List.of(condition));
    }
    parts = mergeByColumn(parts, Condition::union);
    if (parts.stream().anyMatch(Condition::isAlways)) {
      return always();
    }
    return parts.size() == 1 ? parts.get(0) : new AnyOf(parts);
  }

  /** What is left to check once the evidence has settled all that it can. */
  Condition narrow(Evidence evidence);

  /** The leaves, from left to right. */
  Stream<Within> leaves();

  /** The parts that must all hold. */
  default List<Condition> conjuncts() {
    return this instanceof AllOf all ? all.parts() : List.of(this);
  }

  default boolean isAlways() {
    return this instanceof AllOf all && all.parts().isEmpty();
  }

  default boolean isNever() {
    return this instanceof AnyOf any && any.parts().isEmpty();
  }

  /**
   * The value of a column that is not nested is in a set. A nested column may be asked about NULL.
   */
  record Within(int column, ValueSet values) implements Condition {
    @Override
    public Condition narrow(Evidence evidence) {
      return switch (evidence.judge(column, values)) {
        case NO_ROWS -> never();
        case UNKNOWN -> this;
        case ALL_ROWS -> always();
      };
    }

    @Override
    public Stream<Within> leaves() {
      return Stream.of(this);
    }
  }

  /** Every part holds. */
  record AllOf(List<Condition> parts) implements Condition {
    @Override
    public Condition narrow(Evidence evidence) {
      List<Condition> open = new ArrayList<>();
      for (Condition part : parts) {
        Condition narrowed = part.narrow(evidence);
        if (narrowed.isNever()) {
          return narrowed;
        }
        open.add(narrowed);
      }
      return allOf(open);
    }

    @Override
    public Stream<Within> leaves() {
      return parts.stream().flatMap(Condition::leaves);
    }
  }

  /** At least one part holds. */
  record AnyOf(List<Condition> parts) implements Condition {
    @Override
    public Condition narrow(Evidence evidence) {
      List<Condition> open = new ArrayList<>();
      for (Condition part : parts) {
        Condition narrowed = part.narrow(evidence);
        if (narrowed.isAlways()) {
          return narrowed;
        }
        open.add(narrowed);
      }
      return anyOf(open);
    }

    @Override
    public Stream<Within> leaves() {
      return parts.stream().flatMap(Condition::leaves);
    }
  }

  /** Replaces the leaves on each column with one, so that a long chain of ORs becomes one set. */
  private static List<Condition> mergeByColumn(
      List<Condition> parts, Function<List<ValueSet>, ValueSet> merge) {
    if (parts.size() < 2) {
      return parts;
    }
    Map<Integer, List<ValueSet>> sets = new LinkedHashMap<>();
    List<Condition> others = new ArrayList<>();
    for (Condition part : parts) {
      if (part instanceof Within within) {
        sets.computeIfAbsent(within.column(), column -> new ArrayList<>()).add(within.values());
      } else {
        others.add(part);
      }
    }
    List<Condition> merged = new ArrayList<>();
    sets.forEach(
        (column, each) ->
            merged.add(within(column, each.size() == 1 ? each.get(0) : merge.apply(each))));
    merged.addAll(others);
    return merged;
  }

  /** By halves, since each of a long chain of {@code <>} adds a range to the result. */
  private static ValueSet intersection(List<ValueSet> sets) {
    int half = sets.size() / 2;
    return half == 0
        ? sets.get(0)
        : intersection(sets.subList(0, half))
            .intersect(intersection(sets.subList(half, sets.size())));
  }

  private static ValueSet union(List<ValueSet> sets) {
    List<Range> ranges = sets.stream().flatMap(set -> set.ranges().stream()).toList();
    return ValueSet.of(ranges, sets.stream().anyMatch(ValueSet::hasNull));
  }
}
