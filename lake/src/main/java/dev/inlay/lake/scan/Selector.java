package dev.inlay.lake.scan;

/** One test of the rows of a batch. */
interface Selector {
  /** Writes the positions of the rows that pass into {@code into}, and returns their count. */
  int select(LazyBatch batch, int[] into);
}
