package dev.inlay.lake.parquet.write;

import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.WideVector;
import dev.inlay.lake.bytes.ByteSink;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.BitSet;

/** The entries of one leaf in the row group that is being gathered. */
final class ChunkBuffer {
  /** The objects of an empty buffer, which add up when thousands of files are open. */
  private static final int EMPTY_BYTES = 400;

  /** A table of a dictionary's ids pays for this many values, if it is not far larger. */
  private static final int MIN_RECODED = 1024;

  private static final int MAX_ENTRIES_PER_VALUE = 128;

  private final ByteSink repetitions = new ByteSink();
  private final ByteSink definitions = new ByteSink();

  /** The ids that stand for NaN. */
  private final BitSet nans = new BitSet(0);

  private WrittenLeaf leaf;
  private DistinctValues distinct;
  private int[] ids = {};
  private int values;

  /** The dictionary that text last came in, and for each entry seen its id here, plus one. */
  private WeakReference<Vector> dictionary = new WeakReference<>(null);

  private int[] recoded = {};

  ChunkBuffer(WrittenLeaf leaf) {
    this.leaf = leaf;
    this.distinct = DistinctValues.of(leaf.node());
  }

  void append(Batch batch) {
    Vector present = Shredder.shred(leaf, batch, repetitions, definitions);
    int count = present.size();
    if (count == 0) {
      return;
    }
    if (count > ids.length - values) {
      ids = Arrays.copyOf(ids, Math.max(values + count, 2 * ids.length));
    }
    if (present instanceof DictionaryVector coded
        && coded.dictionary() instanceof BytesVector entries
        && count >= MIN_RECODED
        && entries.size() / MAX_ENTRIES_PER_VALUE <= count) {
      identifyCoded(coded);
    } else {
      identify(present.flatten());
    }
    values += count;
  }

  private void identify(Vector flat) {
    if (leaf.mayWiden() && flat instanceof WideVector wide && wide.narrow() instanceof WideVector) {
      widen();
    }
    distinct.identify(leaf.store(flat), ids, values);
    if (flat instanceof DoubleVector numbers) {
      for (int i = 0; i < numbers.size(); i++) {
        if (Double.isNaN(numbers.values()[i])) {
          nans.set(ids[values + i]);
        }
      }
    }
  }

  /** Hashes each entry of a dictionary once, however many rows and batches use it. */
  @SuppressWarnings("ReferenceEquality") // Only the very same dictionary has the same ids.
  private void identifyCoded(DictionaryVector coded) {
    if (dictionary.get() != coded.dictionary()) {
      dictionary = new WeakReference<>(coded.dictionary());
      recoded = new int[coded.dictionary().size()];
    }
    int[] unseen = new int[coded.size()];
    int count = 0;
    for (int i = 0; i < coded.size(); i++) {
      int entry = coded.ids()[i];
      if (recoded[entry] == 0) {
        recoded[entry] = -1;
        unseen[count++] = entry;
      }
    }
    distinct.identify(leaf.store(coded.dictionary().take(unseen, count)), ids, values);
    for (int i = 0; i < count; i++) {
      recoded[unseen[i]] = ids[values + i] + 1;
    }
    for (int i = 0; i < coded.size(); i++) {
      ids[values + i] = recoded[coded.ids()[i]] - 1;
    }
  }

  /** The values so far go in again in their order, and so keep their ids. */
  private void widen() {
    Vector narrow = new LongVector(distinct.keys, null, distinct.count());
    leaf = leaf.widened();
    distinct = DistinctValues.of(leaf.node());
    distinct.identify(leaf.store(narrow), new int[narrow.size()], 0);
  }

  WrittenLeaf leaf() {
    return leaf;
  }

  int entries() {
    return definitions.size();
  }

  /** A level for each entry, if the leaf lies in a list. */
  byte[] repetitions() {
    return repetitions.data();
  }

  byte[] definitions() {
    return definitions.data();
  }

  /** How many entries reach the leaf and are not NULL. Each has one of the {@link #ids}. */
  int values() {
    return values;
  }

  int[] ids() {
    return ids;
  }

  DistinctValues distinct() {
    return distinct;
  }

  int countNans() {
    return nans.isEmpty() ? 0 : (int) Arrays.stream(ids, 0, values).filter(nans::get).count();
  }

  long retainedBytes() {
    return EMPTY_BYTES
        + distinct.retainedBytes()
        + (long) Integer.BYTES * (ids.length + recoded.length)
        + repetitions().length
        + definitions().length;
  }
}
