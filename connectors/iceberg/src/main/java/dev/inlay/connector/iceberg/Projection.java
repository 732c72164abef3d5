package dev.inlay.connector.iceberg;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * Carries a set of a column's values through a partition transform. Iceberg computes each
 * transformed value, but the sets are Inlay's. Iceberg's own expressions order NaN, zeros and UUIDs
 * otherwise, and would lose rows.
 */
final class Projection {
  private final Type source;
  private final Type result;
  private final Function<Object, ?> function;
  private final boolean truncates;

  @SuppressWarnings("unchecked") // Only values of the source's type are put to it.
  private Projection(Transform<?, ?> transform, Type source) {
    this.source = source;
    this.result = transform.getResultType(source);
    this.function = (Function<Object, ?>) transform.bind(source);
    this.truncates = transform.toString().startsWith("truncate");
  }

  /** A set that has the partition value of each wanted value. */
  static ValueSet of(Transform<?, ?> transform, Type source, ValueSet wanted) {
    if (transform.isIdentity()) {
      return wanted;
    }
    if (!transform.toString().matches("(bucket|truncate)\\[\\d+]|year|month|day|hour")
        || !transform.canTransform(source)) {
      return ValueSet.ALL;
    }
    Projection projection = new Projection(transform, source);
    List<Range> images = new ArrayList<>();
    for (Range range : wanted.ranges()) {
      if (transform.preservesOrder()) {
        projection.addInOrder(range, images);
      } else {
        Object bucket = range.isPoint() ? projection.apply(range.low()) : null;
        images.add(Range.closed(bucket, bucket));
      }
    }
    return ValueSet.of(images, wanted.hasNull());
  }

  private void addInOrder(Range range, List<Range> into) {
    Object first = inclusive(range.low(), range.lowInclusive(), 1);
    Object last = inclusive(range.high(), range.highInclusive(), -1);
    Object low = apply(first);
    Object high = apply(last);
    if (last instanceof Bytes && !range.highInclusive()) {
      // A value's start is no greater than the value.
      into.add(new Range(low, low != null, last, false));
    } else if (!truncates && high instanceof Long unit && unit < 0) {
      // Iceberg before 0.11 gave moments before 1970 the next unit of time.
      into.add(Range.closed(low, unit + 1));
    } else if (truncates && wraps(first, low)) {
      into.add(Range.closed(null, high));
      into.add(Range.point(requireNonNull(apply(least()))));
    } else {
      into.add(Range.closed(low, high));
    }
  }

  /** Truncating the least integers overflows, and puts them in a partition with a large value. */
  private boolean wraps(@Nullable Object first, @Nullable Object low) {
    return (source.typeId() == Type.TypeID.INTEGER || source.typeId() == Type.TypeID.LONG)
        && (low == null || Values.compare(low, first) > 0);
  }

  private long least() {
    return source.typeId() == Type.TypeID.INTEGER ? Integer.MIN_VALUE : Long.MIN_VALUE;
  }

  private static @Nullable Object inclusive(@Nullable Object bound, boolean isInclusive, int step) {
    return isInclusive || !(bound instanceof Long whole)
        ? bound
        : Values.exact(BigInteger.valueOf(whole).add(BigInteger.valueOf(step)));
  }

  /** Null, which is no bound, for a value that the column cannot have. */
  private @Nullable Object apply(@Nullable Object value) {
    Object input = value == null ? null : IcebergValues.unbox(source, value);
    return input == null ? null : IcebergValues.box(result, function.apply(input));
  }
}
