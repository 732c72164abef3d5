package dev.inlay.engine.operator.hash;

import dev.inlay.engine.vector.Batch;

/** Distinct keys, numbered from zero. */
public interface KeyIds {
  /** Looks up keys for one thread at a time. */
  interface Finder {
    /**
     * Writes the rows whose key is known, in order, and each one's id. Returns how many there are.
     */
    int find(Batch keys, int[] rows, int[] ids);
  }

  int size();

  /** No key may be added after this. */
  Finder newFinder();

  long retainedBytes();
}
