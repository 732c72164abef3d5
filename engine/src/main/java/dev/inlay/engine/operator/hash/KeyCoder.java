package dev.inlay.engine.operator.hash;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Vector;

/** Turns one key column into words that are equal exactly when the values belong in one group. */
interface KeyCoder extends KeyEncoder {
  /** The code of a value that was looked up and not found. */
  int ABSENT = Integer.MAX_VALUE;

  static KeyCoder of(DataType type) {
    return switch (type.representation()) {
      case EXACT, FLOATING -> new NumberCoder(type);
      case BYTES -> new BytesCoder();
      case LIST, STRUCT -> new BoxedCoder(type);
    };
  }

  /**
   * An encoder for one thread that changes nothing here. To a value that has no word yet it gives
   * one that no stored value has.
   */
  KeyEncoder newLookup();

  /** The values of these words. Takes over the array. */
  Vector decode(long[] words);

  /** Replaces each word with a hash of its value, on which all coders of the type agree. */
  void fingerprint(long[] words);

  long retainedBytes();
}
