package dev.inlay.engine.condition;

import dev.inlay.engine.type.Values;
import org.jspecify.annotations.Nullable;

/** The values between two bounds, where a null bound is no bound. It may be empty. */
public record Range(
    @Nullable Object low, boolean lowInclusive, @Nullable Object high, boolean highInclusive) {
  public static final Range ALL = new Range(null, false, null, false);

  public static Range point(Object value) {
    return closed(value, value);
  }

  public static Range closed(@Nullable Object low, @Nullable Object high) {
    return new Range(low, low != null, high, high != null);
  }

  public static Range above(Object low, boolean inclusive) {
    return new Range(low, inclusive, null, false);
  }

  public static Range below(Object high, boolean inclusive) {
    return new Range(null, false, high, inclusive);
  }

  public boolean isPoint() {
    return lowInclusive && highInclusive && low != null && Values.compare(low, high) == 0;
  }

  boolean isEmpty() {
    return endsBefore(this);
  }

  /** Whether every value here is below every value of the other range. */
  boolean endsBefore(Range other) {
    if (high == null || other.low == null) {
      return false;
    }
    int order = Values.compare(high, other.low);
    return order < 0 || (order == 0 && !(highInclusive && other.lowInclusive));
  }

  /** Whether the other range, which starts no earlier, overlaps this one or carries straight on. */
  boolean reaches(Range other) {
    if (high == null || other.low == null) {
      return true;
    }
    int order = Values.compare(high, other.low);
    return order > 0 || (order == 0 && (highInclusive || other.lowInclusive));
  }

  int compareStarts(Range other) {
    if (low == null || other.low == null) {
      return Boolean.compare(low != null, other.low != null);
    }
    int order = Values.compare(low, other.low);
    return order != 0 ? order : Boolean.compare(other.lowInclusive, lowInclusive);
  }

  int compareEnds(Range other) {
    if (high == null || other.high == null) {
      return Boolean.compare(high == null, other.high == null);
    }
    int order = Values.compare(high, other.high);
    return order != 0 ? order : Boolean.compare(highInclusive, other.highInclusive);
  }

  /** From where this range starts to where the other ends. */
  Range through(Range other) {
    return new Range(low, lowInclusive, other.high, other.highInclusive);
  }
}
