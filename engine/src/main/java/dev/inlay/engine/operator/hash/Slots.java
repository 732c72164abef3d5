package dev.inlay.engine.operator.hash;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import java.util.Arrays;

/**
 * Finds dense ids by hash, with linear probing in a table at most half full. The owner keeps the
 * keys and compares them. A slot's low bits hold an id plus one, and the bits that no id needs hold
 * the hash's, so that a collision seldom costs a look at a key.
 */
final class Slots {
  static final int EMPTY = -1;

  private static final int MIN_SLOTS = 16;
  private static final int MAX_IDS = 1 << 29;

  private int[] slots = new int[MIN_SLOTS];
  private int mask = MIN_SLOTS - 1;
  private int[] hashes = new int[MIN_SLOTS / 2];
  private int size;

  /** The id in the first slot for this hash, unchecked, or {@link #EMPTY}. */
  int guess(int hash) {
    return idAt(hash & mask);
  }

  /** The first slot from {@code from} on that is empty or may have this hash. Start at the hash. */
  int seek(int hash, int from) {
    int at = from & mask;
    while (slots[at] != 0 && ((slots[at] ^ hash) & ~mask) != 0) {
      at = (at + 1) & mask;
    }
    return at;
  }

  int idAt(int slot) {
    return (slots[slot] & mask) - 1;
  }

  int hashOf(int id) {
    return hashes[id];
  }

  /** Gives the next id to a key that is not here yet. */
  int add(int hash) {
    if (size == hashes.length) {
      grow();
    }
    hashes[size] = hash;
    place(size);
    return size++;
  }

  long retainedBytes() {
    return Integer.BYTES * ((long) slots.length + hashes.length);
  }

  private void place(int id) {
    int at = hashes[id] & mask;
    while (slots[at] != 0) {
      at = (at + 1) & mask;
    }
    slots[at] = (hashes[id] & ~mask) | (id + 1);
  }

  private void grow() {
    if (size == MAX_IDS) {
      throw tooManyKeys();
    }
    hashes = Arrays.copyOf(hashes, 2 * size);
    slots = new int[4 * size];
    mask = slots.length - 1;
    for (int id = 0; id < size; id++) {
      place(id);
    }
  }

  static InlayException tooManyKeys() {
    return new InlayException(
        ErrorCode.LIMIT_EXCEEDED, "There are too many distinct keys for one hash table");
  }
}
