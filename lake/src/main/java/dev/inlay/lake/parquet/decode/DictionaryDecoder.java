package dev.inlay.lake.parquet.decode;

import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;

/** Values as ids into a chunk's dictionary. Unlike other decoders, it returns finished values. */
public final class DictionaryDecoder implements ValueDecoder {
  /** With fewer than one value in this many selected, picking each beats unpacking them all. */
  private static final int SPARSE = 32;

  private final HybridDecoder ids;
  private final Vector dictionary;
  private final int entries;
  private final boolean everyIdIsValid;
  private int[] unpacked = {};
  private int[] picked = {};

  /** Only the first {@code entries} of the dictionary are in the file. */
  public DictionaryDecoder(ByteCursor input, Vector dictionary, int entries) {
    int width = input.readByte();
    this.ids = new HybridDecoder(input, width);
    this.dictionary = dictionary;
    this.entries = entries;
    // A repeated run stores whole bytes, whatever the width.
    this.everyIdIsValid = 1L << ((width + 7) / 8 * 8) <= entries;
  }

  /** Whether a vector's ids will be overwritten by the next call. */
  public boolean lends(DictionaryVector coded) {
    return coded.ids() == unpacked || coded.ids() == picked;
  }

  @Override
  public Vector read(int count) {
    return checked(unpack(count), count);
  }

  @Override
  public Vector select(int span, int[] positions, int count) {
    if (picked.length < count) {
      picked = new int[Math.max(count, Math.min(span, 2 * count))];
    }
    if (count > span / SPARSE) {
      gather(unpack(span), positions, count, picked);
    } else {
      pickEach(span, positions, count);
    }
    return checked(picked, count);
  }

  @Override
  public void skip(int count) {
    ids.skip(count);
  }

  private int[] unpack(int count) {
    if (unpacked.length < count) {
      unpacked = new int[Math.max(count, Math.min(Batch.MAX_ROWS, 2 * count))];
    }
    ids.read(unpacked, 0, count);
    return unpacked;
  }

  private static void gather(int[] values, int[] positions, int count, int[] into) {
    for (int i = 0; i < count; i++) {
      into[i] = values[positions[i]];
    }
  }

  private void pickEach(int span, int[] positions, int count) {
    int done = 0;
    for (int i = 0; i < count; i++) {
      if (positions[i] < done) {
        picked[i] = picked[i - 1];
      } else {
        ids.skip(positions[i] - done);
        ids.read(picked, i, 1);
        done = positions[i] + 1;
      }
    }
    ids.skip(span - done);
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
