package dev.inlay.lake.scan;

import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.binding.BoundColumn;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a batch that are still selected. A column is decoded when first asked for, and once.
 */
final class LazyBatch {
  private static final Vector NULL = ConstantVector.of(SimpleType.NULL, null, 1).value();

  private final List<BoundColumn> columns;
  private final OpenRowGroup group;
  private final @Nullable ColumnReader[] readers;
  private final @Nullable Vector[] decoded;
  private Selection selection = new Selection(0, null, 0);

  LazyBatch(List<BoundColumn> columns, OpenRowGroup group) {
    this.columns = columns;
    this.group = group;
    this.readers = new ColumnReader[columns.size()];
    this.decoded = new Vector[columns.size()];
  }

  void start(Selection rows) {
    selection = rows;
    Arrays.fill(decoded, null);
  }

  Selection selection() {
    return selection;
  }

  int size() {
    return selection.count();
  }

  /** A column's selected rows, valid until the next batch starts. */
  Vector column(int column) {
    Vector vector = decoded[column];
    if (vector == null) {
      vector = reader(column).read(selection);
      decoded[column] = vector;
    }
    return vector;
  }

  boolean isDecoded(int column) {
    return decoded[column] != null;
  }

  /** A job that decodes a column. Those of different columns may run on several threads at once. */
  Runnable decoding(int column) {
    ColumnReader reader = reader(column);
    return () -> decoded[column] = reader.read(selection);
  }

  /** A column's selected rows, safe to hand on. */
  Vector keep(int column) {
    Vector kept = reader(column).keep(column(column));
    decoded[column] = kept;
    return kept;
  }

  /** A batch for an expression that reads only these columns. */
  Batch view(BitSet read) {
    List<Vector> vectors =
        new ArrayList<>(Collections.nCopies(decoded.length, new ConstantVector(NULL, size())));
    for (int column = read.nextSetBit(0); column >= 0; column = read.nextSetBit(column + 1)) {
      vectors.set(column, column(column));
    }
    return new Batch(vectors, size());
  }

  /** Keeps some of the selected rows, and forgets the columns that nothing will ask for again. */
  void narrow(int[] kept, int count, BitSet stillNeeded) {
    if (count == size()) {
      return;
    }
    for (int column = 0; column < decoded.length; column++) {
      Vector vector = decoded[column];
      decoded[column] = vector != null && stillNeeded.get(column) ? vector.take(kept, count) : null;
    }
    selection = selection.keep(kept, count);
  }

  private ColumnReader reader(int column) {
    ColumnReader reader = readers[column];
    if (reader == null) {
      reader = columns.get(column).reader(group);
      readers[column] = reader;
    }
    return reader;
  }
}
