package dev.inlay.adapter.host.prune;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.apache.calcite.sql.SqlKind;

/**
 * How the numbers that the host compares follow from the stored whole numbers, in the same order.
 *
 * @param stride how many stored values look like one to the host, as 1,000 microseconds do
 * @param digits the host's unit is this power of ten times a stride
 * @param divisor and is then divided by this, as a day is into milliseconds
 */
record Scale(long stride, int digits, long divisor) {
  static final Scale SAME = new Scale(1, 0, 1);

  /** The stored values for which {@code column comparison value} holds in the host. */
  ValueSet where(SqlKind comparison, BigDecimal value) {
    BigInteger first = stored(value, RoundingMode.CEILING, BigInteger.ZERO);
    BigInteger after = stored(value, RoundingMode.FLOOR, BigInteger.ONE);
    Object low = Values.exact(first);
    Object high = Values.exact(after.subtract(BigInteger.ONE));
    return ValueSet.of(
        switch (comparison) {
          case LESS_THAN -> Range.below(low, false);
          case LESS_THAN_OR_EQUAL -> Range.below(high, true);
          case GREATER_THAN -> Range.above(high, false);
          case GREATER_THAN_OR_EQUAL -> Range.above(low, true);
          default -> Range.closed(low, high);
        });
  }

  private BigInteger stored(BigDecimal value, RoundingMode rounding, BigInteger steps) {
    return value
        .scaleByPowerOfTen(digits)
        .divide(BigDecimal.valueOf(divisor), 0, rounding)
        .toBigInteger()
        .add(steps)
        .multiply(BigInteger.valueOf(stride));
  }
}
