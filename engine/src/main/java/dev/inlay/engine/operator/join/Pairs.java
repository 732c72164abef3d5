package dev.inlay.engine.operator.join;

import dev.inlay.engine.expression.Evaluator;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.operator.hash.KeyIds;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.plan.JoinKey;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lists the pairs of a left and a right row that match, for one batch of left rows at a time and in
 * their order. However many there are, they come at most a batch at once. It belongs to one thread
 * at a time.
 */
final class Pairs {
  private static final Vector UNREAD = ConstantVector.of(SimpleType.NULL, null, 1).value();

  private final BuildSide side;
  private final RowIndex index;
  private final OperatorContext context;
  private final KeyIds.Finder finder;
  private final List<Integer> keyColumns;
  private final @Nullable Evaluator residual;
  private final BitSet residualColumns;

  /** The left rows whose key is in the index, and the ids of those keys. */
  private final int[] hitRows = new int[Batch.MAX_ROWS];

  private final int[] hitIds = new int[Batch.MAX_ROWS];
  private final int[] lefts = new int[Batch.MAX_ROWS];
  private final int[] rights = new int[Batch.MAX_ROWS];
  private final int[] passing;

  private Batch left = new Batch(List.of(), 0);
  private int hits;

  /** The hit to go on from, and how many of its right rows have been listed. */
  private int hit;

  private int listed;

  Pairs(BuildSide side, RowIndex index, @Nullable Expression residual, OperatorContext context) {
    this.side = side;
    this.index = index;
    this.context = context;
    this.finder = index.ids().newFinder();
    this.keyColumns = index.keys().stream().map(JoinKey::left).toList();
    this.residual = residual == null ? null : residual.newEvaluator();
    this.residualColumns = residual == null ? new BitSet() : residual.columns();
    this.passing = new int[residual == null ? 0 : Batch.MAX_ROWS];
  }

  void start(Batch batch) {
    left = batch;
    hits = finder.find(batch.project(keyColumns), hitRows, hitIds);
    hit = 0;
    listed = 0;
  }

  /**
   * Puts the next pairs in {@link #lefts} and {@link #rights}, and returns their count: zero at the
   * end.
   */
  int next() {
    int count = 0;
    while (count == 0 && hit < hits) {
      context.checkCancelled();
      count = keepResidual(index.isUnique() ? listUnique() : listMany());
    }
    return count;
  }

  int[] lefts() {
    return lefts;
  }

  int[] rights() {
    return rights;
  }

  /** Instead of listing the pairs, sets the flag of each left row that has one. */
  void flagLefts(boolean[] flags) {
    if (residual == null) {
      flag(flags, hitRows, hits);
      return;
    }
    for (int count = next(); count > 0; count = next()) {
      flag(flags, lefts, count);
      if (listed > 0 && flags[hitRows[hit]]) {
        hit++;
        listed = 0;
      }
    }
  }

  /** Instead of listing the pairs, sets the flag of each right row that has one. */
  void flagRights(boolean[] flags) {
    if (residual != null) {
      for (int count = next(); count > 0; count = next()) {
        flag(flags, rights, count);
      }
      return;
    }
    int[] rows = index.rows();
    for (int i = 0; i < hits; i++) {
      int start = index.start(hitIds[i]);
      // Whichever thread flags a key's first row goes on to flag the rest.
      int end = flags[rows[start]] ? start : index.start(hitIds[i] + 1);
      for (int at = start; at < end; at++) {
        flags[rows[at]] = true;
      }
    }
  }

  static void flag(boolean[] flags, int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      // Writing only what changes lets threads share the cache line.
      if (!flags[rows[i]]) {
        flags[rows[i]] = true;
      }
    }
  }

  private int listUnique() {
    int[] rows = index.rows();
    System.arraycopy(hitRows, 0, lefts, 0, hits);
    for (int i = 0; i < hits; i++) {
      rights[i] = rows[hitIds[i]];
    }
    hit = hits;
    return hits;
  }

  private int listMany() {
    int[] rows = index.rows();
    int count = 0;
    for (; hit < hits; hit++) {
      int start = index.start(hitIds[hit]) + listed;
      int remaining = index.start(hitIds[hit] + 1) - start;
      int taken = Math.min(remaining, Batch.MAX_ROWS - count);
      for (int i = 0; i < taken; i++) {
        lefts[count + i] = hitRows[hit];
        rights[count + i] = rows[start + i];
      }
      count += taken;
      if (taken < remaining) {
        listed += taken;
        break;
      }
      listed = 0;
    }
    return count;
  }

  private int keepResidual(int count) {
    if (residual == null) {
      return count;
    }
    int leftWidth = left.columns().size();
    List<Vector> columns =
        new ArrayList<>(
            Collections.nCopies(leftWidth + side.width(), new ConstantVector(UNREAD, count)));
    for (int at = residualColumns.nextSetBit(0); at >= 0; at = residualColumns.nextSetBit(at + 1)) {
      columns.set(
          at,
          at < leftWidth
              ? left.column(at).take(lefts, count)
              : side.take(at - leftWidth, rights, count));
    }
    int kept = residual.select(new Batch(columns, count), passing);
    for (int i = 0; i < kept; i++) {
      lefts[i] = lefts[passing[i]];
      rights[i] = rights[passing[i]];
    }
    return kept;
  }
}
