package dev.inlay.engine.condition;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.WideVector;
import java.util.function.IntPredicate;

/**
 * Finds the rows of a vector whose values are in a {@link ValueSet}. Safe to share among threads.
 */
public abstract class ValueMatcher {
  private final ValueSet wanted;

  ValueMatcher(ValueSet wanted) {
    this.wanted = wanted;
  }

  public static ValueMatcher of(ValueSet wanted, DataType type) {
    if (type.representation() == Representation.BYTES) {
      return new BytesMatcher(wanted);
    }
    return new NumberMatcher(wanted);
  }

  /** Writes the matching rows into {@code into}, in order, and returns how many there are. */
  public final int select(Vector vector, int[] into) {
    if (vector instanceof ConstantVector) {
      return wanted.contains(vector.get(0)) ? selectWhere(row -> true, vector.size(), into) : 0;
    }
    if (wanted.ranges().isEmpty() || wanted.ranges().get(0).equals(Range.ALL)) {
      boolean wantsValues = !wanted.ranges().isEmpty();
      return selectWhere(
          row -> vector.isNull(row) ? wanted.hasNull() : wantsValues, vector.size(), into);
    }
    Vector flat = vector.flatten();
    if (flat instanceof WideVector || (wanted.hasNull() && flat.mayHaveNulls())) {
      return selectWhere(
          row -> flat.isNull(row) ? wanted.hasNull() : matches(flat, row), flat.size(), into);
    }
    int count = selectValues(flat, into);
    if (!flat.mayHaveNulls()) {
      return count;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      into[kept] = into[i];
      kept += flat.isNull(into[i]) ? 0 : 1;
    }
    return kept;
  }

  /** Whether one row of a flat vector, which is not NULL, is in the set. */
  boolean matches(Vector flat, int row) {
    return wanted.contains(flat.get(row));
  }

  /** Selects from a flat vector as if no row were NULL. */
  abstract int selectValues(Vector flat, int[] into);

  static int selectWhere(IntPredicate test, int size, int[] into) {
    int count = 0;
    for (int row = 0; row < size; row++) {
      if (test.test(row)) {
        into[count++] = row;
      }
    }
    return count;
  }
}
