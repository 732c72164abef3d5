package dev.inlay.lake.parquet.decode;

import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Vector;

/** Values as ids into a chunk's dictionary. Unlike other decoders, it returns finished values. */
public final class DictionaryDecoder implements ValueDecoder {
  /** With fewer than one value in this many selected, picking each beats unpacking them all. */
  private static final int SPARSE = 32;

  private final HybridDecoder ids;
  private final Vector dictionary;
  private final int entries;
  private final boolean everyIdIsValid;

  /** Only the first {@code entries} of the dictionary are in the file. */
  public DictionaryDecoder(ByteCursor input, Vector dictionary, int entries) {
    int width = input.readByte();
    this.ids = new HybridDecoder(input, width);
    this.dictionary = dictionary;
    this.entries = entries;
    // A repeated run stores whole bytes, whatever the width.
    this.everyIdIsValid = 1L << ((width + 7) / 8 * 8) <= entries;
  }

  @Override
  public Vector read(int count) {
    int[] values = new int[count];
    ids.read(values, 0, count);
    return checked(values, count);
  }

  @Override
  public Vector select(int span, int[] positions, int count) {
    if (count > span / SPARSE) {
      int[] values = new int[span];
      ids.read(values, 0, span);
      for (int i = 0; i < count; i++) {
        values[i] = values[positions[i]];
      }
      return checked(values, count);
    }
    int[] values = new int[count];
    int done = 0;
    for (int i = 0; i < count; i++) {
      ids.skip(positions[i] - done);
      ids.read(values, i, 1);
      done = positions[i] + 1;
    }
    ids.skip(span - done);
    return checked(values, count);
  }

  @Override
  public void skip(int count) {
    ids.skip(count);
  }

  private Vector checked(int[] values, int count) {
    if (!everyIdIsValid) {
      int signs = 0;
      int last = entries - 1;
      for (int i = 0; i < count; i++) {
        signs |= values[i] | (last - values[i]);
      }
      Malformed.require(signs >= 0, "a value refers past the end of its dictionary");
    }
    return new DictionaryVector(dictionary, values, count);
  }
}
