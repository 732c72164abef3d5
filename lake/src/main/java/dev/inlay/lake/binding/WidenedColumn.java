package dev.inlay.lake.binding;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.format.BloomFilters;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.PageFacts;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.format.Scaling;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column that the file stores in a narrower type than the table's. */
record WidenedColumn(StoredColumn stored, DataType from, DataType to) implements BoundColumn {
  private static final double BEYOND_LONGS = 0x1p64;

  @Override
  public FileColumn fileColumn() {
    return stored.column();
  }

  @Override
  public ColumnFacts facts(RowGroup group) {
    ColumnFacts narrow = stored.facts(group);
    return new ColumnFacts(widen(narrow.possible()), narrow.nullCount(), narrow.exactBounds());
  }

  @Override
  public long bytes(RowGroup group) {
    return stored.bytes(group);
  }

  @Override
  public ValueSet asStored(ValueSet values) {
    return ValueSet.of(
        values.ranges().stream()
            .map(
                range ->
                    Range.closed(
                        narrow(range.low(), RoundingMode.CEILING),
                        narrow(range.high(), RoundingMode.FLOOR)))
            .toList(),
        values.hasNull());
  }

  @Override
  public boolean excludes(BloomFilters filters, List<Object> values) {
    if (to.representation() != Representation.EXACT || Conversion.cuts(from, to)) {
      // Several stored values are read as one.
      return false;
    }
    BigInteger factor = Conversion.factor(from, to);
    List<Object> narrowed = new ArrayList<>();
    for (Object value : values) {
      Object quotient = Scaling.divideExactly(value, factor);
      if (quotient != null) {
        narrowed.add(quotient);
      }
    }
    return stored.excludes(filters, narrowed);
  }

  @Override
  public @Nullable Vector dictionary(OpenRowGroup group) {
    Vector narrow = stored.dictionary(group);
    return narrow == null ? null : Conversion.apply(narrow, from, to);
  }

  @Override
  public List<PageFacts> pages(OpenRowGroup group) {
    return stored.pages(group).stream()
        .map(page -> new PageFacts(page.from(), page.to(), widen(page.possible())))
        .toList();
  }

  @Override
  public ColumnReader reader(OpenRowGroup group) {
    ColumnReader narrow = stored.reader(group);
    return selection -> Conversion.apply(narrow.keep(narrow.read(selection)), from, to);
  }

  /** The stored value nearest to a bound on its inner side, or null for no bound. */
  private @Nullable Object narrow(@Nullable Object bound, RoundingMode inwards) {
    if (bound == null) {
      return null;
    }
    if (Conversion.cuts(from, to)) {
      BigInteger first = Values.toBigInteger(bound);
      BigInteger outer = inwards == RoundingMode.CEILING ? first : first.add(BigInteger.ONE);
      return Values.exact(outer.multiply(Conversion.factor(to, from)));
    }
    if (!(bound instanceof Double floating)) {
      BigDecimal factor = new BigDecimal(Conversion.factor(from, to));
      return Values.exact(Values.toBigDecimal(bound, 0).divide(factor, 0, inwards).toBigInteger());
    }
    // Several integers can round to one double. NaN and the infinities lie beyond them all.
    double finite =
        floating.isNaN() ? BEYOND_LONGS : Math.max(-BEYOND_LONGS, Math.min(BEYOND_LONGS, floating));
    double outer = inwards == RoundingMode.CEILING ? Math.nextDown(finite) : Math.nextUp(finite);
    return Values.exact(new BigDecimal(outer).setScale(0, inwards).toBigInteger());
  }

  /** Every widening keeps order, so bounds stay bounds. */
  private ValueSet widen(ValueSet narrow) {
    return ValueSet.of(
        narrow.ranges().stream()
            .map(range -> Range.closed(widen(range.low()), widen(range.high())))
            .toList(),
        narrow.hasNull());
  }

  private @Nullable Object widen(@Nullable Object bound) {
    return bound == null
        ? null
        : Conversion.apply(ConstantVector.of(from, bound, 1), from, to).get(0);
  }
}
