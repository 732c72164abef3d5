package dev.inlay.planner.join;

import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** The estimated size of an operator's result, and what is known of each column. */
record Profile(double rows, List<Spread> columns) {
  /** The share of rows that a condition is taken to keep, when nothing better is known. */
  static final double UNKNOWN_SHARE = 0.2;

  Profile {
    rows = Math.max(rows, 1);
  }

  /** How many values a column had in the table that it came from, before any filter. */
  record Spread(double distinct, double tableRows) {
    boolean looksUnique() {
      return distinct >= tableRows;
    }
  }

  /** The two columns of a join's key. */
  record KeySpread(Spread left, Spread right) {
    /** How many values the two draw from. A unique column is taken to list them all. */
    double domain() {
      if (left.looksUnique() != right.looksUnique()) {
        return left.looksUnique() ? left.distinct : right.distinct;
      }
      return left.looksUnique()
          ? Math.min(left.distinct, right.distinct)
          : Math.max(left.distinct, right.distinct);
    }
  }

  static Profile ofUnknown(double rows, int width) {
    return new Profile(rows, Collections.nCopies(width, new Spread(rows, rows)));
  }

  /** How many values the keys have together: one pair of rows in so many matches. */
  static double domain(List<KeySpread> keys) {
    double product = 1;
    double widest = 1;
    for (KeySpread key : keys) {
      product *= key.domain();
      widest = Math.max(widest, key.domain());
    }
    // Several columns of one table have no more combinations than it has rows.
    double limit =
        Math.min(rowsOfOneTable(keys, KeySpread::left), rowsOfOneTable(keys, KeySpread::right));
    return Math.max(widest, Math.min(product, limit));
  }

  Profile withRows(double count) {
    return new Profile(count, columns);
  }

  /** An expression of one column is taken to be as varied as that column. */
  Spread spreadOf(RexNode expression) {
    ImmutableBitSet read = RelOptUtil.InputFinder.bits(expression);
    return read.cardinality() == 1
        ? columns.get(read.nextSetBit(0))
        : new Spread(read.isEmpty() ? 1 : rows, rows);
  }

  private static double rowsOfOneTable(List<KeySpread> keys, Function<KeySpread, Spread> side) {
    double[] rows =
        keys.stream().mapToDouble(key -> side.apply(key).tableRows()).distinct().toArray();
    return rows.length == 1 ? rows[0] : Double.POSITIVE_INFINITY;
  }
}
