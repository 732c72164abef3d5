package dev.inlay.engine.vector;

import org.jspecify.annotations.Nullable;

/**
 * Rows as positions in a flat vector, where NULL is an entry like any other. Consecutive batches
 * share the same dictionary object, so work done on its entries can be kept while it stays. Entries
 * may repeat, and some may belong to no row.
 */
public record DictionaryVector(Vector dictionary, int[] ids, int size) implements Vector {
  @Override
  public boolean isNull(int row) {
    return dictionary.isNull(ids[row]);
  }

  @Override
  public boolean mayHaveNulls() {
    return dictionary.mayHaveNulls();
  }

  @Override
  public @Nullable Object get(int row) {
    return dictionary.get(ids[row]);
  }

  @Override
  public DictionaryVector take(int[] rows, int count) {
    int[] taken = new int[count];
    for (int i = 0; i < count; i++) {
      taken[i] = ids[rows[i]];
    }
    return new DictionaryVector(dictionary, taken, count);
  }

  @Override
  public Vector flatten() {
    return dictionary.take(ids, size);
  }

  @Override
  public long retainedBytes() {
    return (long) Integer.BYTES * ids.length;
  }
}
