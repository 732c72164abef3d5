package dev.inlay.lake.parquet.column;

import dev.inlay.engine.vector.Vector;

/**
 * What a leaf stores for some whole rows: two levels for each entry, and a value for each entry
 * that is fully defined.
 */
record Entries(int[] repetitions, int[] definitions, int count, Vector values) {}
