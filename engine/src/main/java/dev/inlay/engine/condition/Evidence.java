package dev.inlay.engine.condition;

/**
 * Something known about a set of rows: their folder, statistics, a bloom filter or a dictionary.
 */
@FunctionalInterface
public interface Evidence {
  /** Whether the rows' values of a column lie within {@code wanted}. Doubt gives UNKNOWN. */
  Verdict judge(int column, ValueSet wanted);
}
