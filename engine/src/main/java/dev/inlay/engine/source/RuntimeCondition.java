package dev.inlay.engine.source;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.expression.Expression;
import org.jspecify.annotations.Nullable;

/**
 * Tells a scan which values of a column can find a match in a join above it. The join publishes
 * them before the scan starts, and checks every row anyway, so the scan is free to use them or not.
 */
public final class RuntimeCondition {
  private final int key;
  private final int column;
  private volatile ValueSet values = ValueSet.ALL;
  private volatile @Nullable Expression sieve;

  /**
   * {@code key} is a position in the join's keys, and {@code column} one in {@link
   * ScanRequest#columns}. Equal values of the two must have equal boxed forms.
   */
  public RuntimeCondition(int key, int column) {
    this.key = key;
    this.column = column;
  }

  public int key() {
    return key;
  }

  public int column() {
    return column;
  }

  /** Every value that can match, and perhaps others. */
  public ValueSet values() {
    return values;
  }

  /**
   * A cheap test over the scan's columns that drops more rows than the set does, if there is one.
   */
  public @Nullable Expression sieve() {
    return sieve;
  }

  public void publish(ValueSet possible, @Nullable Expression finer) {
    values = possible;
    sieve = finer;
  }
}
