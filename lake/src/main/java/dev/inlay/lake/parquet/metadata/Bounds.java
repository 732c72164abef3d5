package dev.inlay.lake.parquet.metadata;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Values;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.parquet.decode.Decoders;
import dev.inlay.lake.parquet.decode.ValueDecoder;
import dev.inlay.lake.parquet.schema.Meaning;
import dev.inlay.lake.parquet.schema.Node;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * The one place that decides what the statistics of a leaf prove, for chunks and pages alike.
 * Whatever is in doubt is dropped, which can only make a scan read more.
 *
 * @param ordered whether the {@code min_value} and {@code max_value} fields follow the type's order
 * @param trusted whether the statistics are about the rows that they come with
 */
public record Bounds(Node.Leaf leaf, boolean ordered, boolean trusted) {
  private static final ValueSet NAN = ValueSet.only(Double.NaN);

  static Bounds of(Node.Leaf leaf, @Nullable ColumnOrder declared, Writer writer) {
    Meaning.Order order = leaf.meaning().order();
    if (declared == null) {
      return new Bounds(leaf, order == Meaning.Order.SIGNED, true);
    }
    boolean floating = leaf.type().representation() == Representation.FLOATING;
    boolean known =
        declared.isSetTYPE_ORDER() || (floating && declared.isSetIEEE_754_TOTAL_ORDER());
    boolean misordered = order == Meaning.Order.BINARY_NUMBER && writer.misordersBinaryDecimals();
    return new Bounds(leaf, known && order != Meaning.Order.UNDEFINED && !misordered, true);
  }

  /** Bounds that conclude only what the schema implies. */
  Bounds distrusted() {
    return new Bounds(leaf, false, false);
  }

  /**
   * The facts of a chunk or a page. A leaf inside a list has none, since they count its elements.
   */
  public ColumnFacts of(@Nullable Statistics statistics, long rows) {
    if (leaf.levels().repetition() > 0) {
      return ColumnFacts.NONE;
    }
    if (leaf.type() == SimpleType.NULL) {
      return ColumnFacts.constant(null, rows);
    }
    Statistics given = statistics == null || !trusted ? new Statistics() : statistics;
    long nulls =
        nullCount(
            given.isSetNull_count() ? given.getNull_count() : ColumnFacts.UNKNOWN_COUNT, rows);
    if (nulls == rows) {
      boolean claimsValues = hasBytes(given.getMax_value()) || hasBytes(given.getMax());
      return claimsValues ? ColumnFacts.NONE : ColumnFacts.constant(null, rows);
    }
    Range range = Range.ALL;
    if (given.isSetMin_value() && given.isSetMax_value()) {
      range = range(given.getMin_value(), given.getMax_value());
    } else if (given.isSetMin()
        && given.isSetMax()
        && leaf.meaning().order() == Meaning.Order.SIGNED) {
      // The deprecated fields compare everything as signed, whatever the type.
      range = decode(given.getMin(), given.getMax());
    }
    boolean withoutNan = given.isSetNan_count() && given.getNan_count() == 0;
    return new ColumnFacts(
        possible(range, nulls != 0, withoutNan), nulls, isExact(range, given, withoutNan));
  }

  /** A stated count of NULLs if it can be right, or what the schema implies. */
  long nullCount(long stated, long rows) {
    if (leaf.levels().defined() == 0) {
      return 0;
    }
    return trusted && stated >= 0 && stated <= rows ? stated : ColumnFacts.UNKNOWN_COUNT;
  }

  /** The range between a {@code min_value} and a {@code max_value}. */
  Range range(byte[] min, byte[] max) {
    return ordered ? decode(min, max) : Range.ALL;
  }

  /** Writers leave NaN out of the bounds, so it is possible unless it was counted. */
  ValueSet possible(Range range, boolean withNull, boolean withoutNan) {
    ValueSet values = ValueSet.of(range).withNull(withNull);
    return isFloating() && !withoutNan ? values.union(NAN) : values;
  }

  private Range decode(byte[] min, byte[] max) {
    Object low = decode(min);
    Object high = decode(max);
    if (low == null || high == null || isNan(low) || isNan(high) || Values.compare(low, high) > 0) {
      return Range.ALL;
    }
    return Range.closed(low, high);
  }

  /** The value that a bound spells, trusted or not. Null if it spells none. */
  public @Nullable Object decode(byte[] bound) {
    if (leaf.meaning().order() == Meaning.Order.BYTEWISE) {
      return new Bytes(bound);
    }
    ByteCursor input = ByteCursor.copyOf(bound);
    boolean variable = leaf.physical() == Type.BYTE_ARRAY;
    if (variable ? bound.length == 0 : bound.length != Math.max(1, leaf.width())) {
      return null;
    }
    ValueDecoder decoder =
        Decoders.plain(variable ? Type.FIXED_LEN_BYTE_ARRAY : leaf.physical(), bound.length, input);
    try {
      return leaf.meaning().interpret(decoder.read(1)).get(0);
    } catch (Malformed e) {
      return null;
    }
  }

  private boolean isExact(Range range, Statistics given, boolean withoutNan) {
    if (range.low() == null || range.high() == null) {
      return false;
    }
    if (isFloating() && (!withoutNan || (Double) range.low() == 0 || (Double) range.high() == 0)) {
      // A bound of zero may have the sign that no row has.
      return false;
    }
    // Only byte strings are cut short without saying so.
    boolean assumed = leaf.meaning().order() != Meaning.Order.BYTEWISE;
    return (given.isSetIs_min_value_exact() ? given.isIs_min_value_exact() : assumed)
        && (given.isSetIs_max_value_exact() ? given.isIs_max_value_exact() : assumed);
  }

  private boolean isFloating() {
    return leaf.type().representation() == Representation.FLOATING;
  }

  private static boolean isNan(Object value) {
    return value instanceof Double number && number.isNaN();
  }

  private static boolean hasBytes(byte @Nullable [] bound) {
    return bound != null && bound.length > 0;
  }
}
