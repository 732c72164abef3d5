package dev.inlay.engine.operator.hash;

import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BytesBuilder;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct text densely. A dictionary's entry is looked up once, when a row first uses it.
 */
final class BytesCoder implements KeyCoder {
  private static final int UNKNOWN = -1;

  /** Up to this many values stay in the processor's cache. */
  private static final int CACHED_VALUES = 4096;

  private final Slots slots;

  /** Null in a lookup, which shares the values of a finished coder and adds none. */
  private final @Nullable BytesBuilder builder;

  private BytesVector stored;
  private int nullCode = UNKNOWN;

  private @Nullable Vector dictionary;
  private int[] dictionaryCodes = {};
  private long[] encoded = {};
  private int[] hashes = {};

  BytesCoder() {
    this.slots = new Slots();
    this.builder = new BytesBuilder();
    this.stored = (BytesVector) builder.build();
  }

  private BytesCoder(BytesCoder finished) {
    this.slots = finished.slots;
    this.builder = null;
    this.stored = finished.stored;
    this.nullCode = finished.nullCode;
  }

  @Override
  public KeyEncoder newLookup() {
    return new BytesCoder(this);
  }

  @Override
  public long[] encode(Vector vector) {
    if (encoded.length < vector.size()) {
      encoded = new long[vector.size()];
    }
    if (vector instanceof DictionaryVector coded) {
      encodeDictionary(coded);
    } else if (vector instanceof ConstantVector constant) {
      Arrays.fill(encoded, 0, vector.size(), codeOf((BytesVector) constant.value(), 0));
    } else {
      encodeFlat((BytesVector) vector);
    }
    return encoded;
  }

  @Override
  public Vector decode(long[] words) {
    int[] codes = new int[words.length];
    for (int row = 0; row < codes.length; row++) {
      codes[row] = (int) words[row];
    }
    // Readers do work for each entry of a dictionary, which pays only if it is small.
    return stored.size() <= Batch.MAX_ROWS
        ? new DictionaryVector(stored, codes, codes.length)
        : stored.take(codes, codes.length);
  }

  @Override
  public void fingerprint(long[] words) {
    for (int row = 0; row < words.length; row++) {
      words[row] = slots.hashOf((int) words[row]);
    }
  }

  @Override
  public long retainedBytes() {
    return slots.retainedBytes()
        + stored.retainedBytes()
        + (long) Integer.BYTES * dictionaryCodes.length;
  }

  @SuppressWarnings("ReferenceEquality") // The codes hold for the very same dictionary.
  private void encodeDictionary(DictionaryVector coded) {
    BytesVector entries = (BytesVector) coded.dictionary();
    if (entries != dictionary) {
      dictionary = entries;
      if (dictionaryCodes.length < entries.size()) {
        dictionaryCodes = new int[entries.size()];
      }
      Arrays.fill(dictionaryCodes, 0, entries.size(), UNKNOWN);
    }
    int[] ids = coded.ids();
    if (translate(ids, coded.size())) {
      return;
    }
    for (int row = 0; row < coded.size(); row++) {
      if (dictionaryCodes[ids[row]] == UNKNOWN) {
        dictionaryCodes[ids[row]] = codeOf(entries, ids[row]);
      }
      encoded[row] = dictionaryCodes[ids[row]];
    }
  }

  /** Whether every entry had its code already. */
  private boolean translate(int[] ids, int count) {
    int signs = 0;
    for (int row = 0; row < count; row++) {
      int code = dictionaryCodes[ids[row]];
      encoded[row] = code;
      signs |= code;
    }
    return signs >= 0;
  }

  private void encodeFlat(BytesVector values) {
    if (hashes.length < values.size()) {
      hashes = new int[values.size()];
    }
    for (int row = 0; row < values.size(); row++) {
      hashes[row] = hash(values, row);
    }
    if (stored.size() > CACHED_VALUES) {
      prefetch(values.size());
    }
    for (int row = 0; row < values.size(); row++) {
      encoded[row] = codeOf(values, row, hashes[row]);
    }
  }

  /**
   * Touches what each probe will probably read. These loops have no branch, so their cache misses
   * overlap, where a probe would take them one after another.
   */
  private void prefetch(int count) {
    for (int row = 0; row < count; row++) {
      encoded[row] = slots.guess(hashes[row]);
    }
    byte[] data = stored.data();
    int[] starts = stored.starts();
    int[] ends = stored.ends();
    for (int row = 0; row < count; row++) {
      int code = Math.max(0, (int) encoded[row]);
      encoded[row] =
          data[Math.min(starts[code], data.length - 1)] ^ data[Math.max(0, ends[code] - 1)];
    }
  }

  private int codeOf(BytesVector values, int row) {
    return codeOf(values, row, hash(values, row));
  }

  private int codeOf(BytesVector values, int row, int hash) {
    if (values.isNull(row)) {
      if (nullCode == UNKNOWN) {
        nullCode = add(values, row, 0);
      }
      return nullCode;
    }
    for (int slot = slots.seek(hash, hash); ; slot = slots.seek(hash, slot + 1)) {
      int code = slots.idAt(slot);
      if (code == Slots.EMPTY) {
        return add(values, row, hash);
      }
      if (code != nullCode
          && Arrays.equals(
              stored.data(),
              stored.starts()[code],
              stored.ends()[code],
              values.data(),
              values.starts()[row],
              values.ends()[row])) {
        return code;
      }
    }
  }

  private int add(BytesVector values, int row, int hash) {
    if (builder == null) {
      return ABSENT;
    }
    builder.append(values, row);
    stored = (BytesVector) builder.build();
    return slots.add(hash);
  }

  private static int hash(BytesVector values, int row) {
    return Hashing.of(values.data(), values.starts()[row], values.ends()[row]);
  }
}
