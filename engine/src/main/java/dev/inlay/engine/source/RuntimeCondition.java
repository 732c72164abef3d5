package dev.inlay.engine.source;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.expression.Expression;
import java.util.function.Supplier;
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
  private volatile @Nullable Supplier<ValueSet> lister;
  private @Nullable ValueSet listed;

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

  /** Whether {@link #keys} says more than {@link #values}. */
  public boolean hasKeys() {
    return lister != null;
  }

  /** The very values, for an index to look up. Listing them takes time, at the first call. */
  public synchronized ValueSet keys() {
    Supplier<ValueSet> offered = lister;
    if (listed == null && offered != null) {
      listed = offered.get();
    }
    return listed == null ? values : listed;
  }

  /** Adds to what was last published a way to list the very values. */
  public void offerKeys(Supplier<ValueSet> keys) {
    lister = keys;
  }

  public synchronized void publish(ValueSet possible, @Nullable Expression finer) {
    lister = null;
    listed = null;
    values = possible;
    sieve = finer;
  }
}
