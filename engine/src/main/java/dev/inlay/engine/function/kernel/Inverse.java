package dev.inlay.engine.function.kernel;

import dev.inlay.engine.condition.ValueSet;

/**
 * Works back from the results that a filter wants to the values of a call's one varying argument.
 */
@FunctionalInterface
public interface Inverse {
  Inverse UNKNOWN = wanted -> Preimage.ANYTHING;

  /**
   * Every argument that gives a wanted result.
   *
   * @param exact whether no other argument is among the values
   */
  record Preimage(ValueSet values, boolean exact) {
    public static final Preimage ANYTHING = new Preimage(ValueSet.ALL, false);
  }

  Preimage of(ValueSet wanted);

  /** For a predicate that is TRUE on one set, FALSE on another, and NULL elsewhere. */
  static Preimage ofPredicate(ValueSet wanted, ValueSet whenTrue, ValueSet whenFalse) {
    ValueSet values = wanted.contains(1L) ? whenTrue : ValueSet.NONE;
    if (wanted.contains(0L)) {
      values = values.union(whenFalse);
    }
    if (wanted.hasNull()) {
      values = values.union(whenTrue.union(whenFalse).complement());
    }
    return new Preimage(values, true);
  }

  /** For a predicate that is NULL on NULL, and otherwise tells whether a value is in a set. */
  static Preimage ofMembership(ValueSet wanted, ValueSet members) {
    return ofPredicate(wanted, members, members.complement().withNull(false));
  }
}
