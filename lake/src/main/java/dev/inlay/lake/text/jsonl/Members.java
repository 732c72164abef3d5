package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.text.Chunk;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Scans objects of one struct type, and notes where the values of the wanted fields lie.
 *
 * <p>A writer nearly always puts the same key after the same key. So all the bytes between two
 * values are compared with those that came there last time, and only a surprise is parsed.
 */
final class Members {
  private final JsonScanner json;
  private final byte[] data;
  private final FieldNames names;
  private final KeyPath path;
  private final boolean warns;
  private final Map<Integer, Slot> wanted = new HashMap<>();
  private final Map<Bytes, Lead> leads = new HashMap<>();
  private final Lead opening = new Lead(new byte[0], "", null);

  /** A wanted field. */
  private static final class Slot {
    final Places places;

    /** What brought its last value. */
    String key = "";

    Slot(Places places) {
      this.places = places;
    }
  }

  /** What leads from a value, or from the brace, to the next value: {@code , "key": }. */
  private static final class Lead {
    private static final int TWO_WORDS = 2 * Long.BYTES;

    final String key;
    final @Nullable Slot slot;
    final int length;
    @Nullable Lead next;
    @Nullable Lead formerNext;
    private final byte[] bytes;
    private final long first;
    private final long firstMask;
    private final long second;
    private final long secondMask;

    Lead(byte[] bytes, String key, @Nullable Slot slot) {
      this.key = key;
      this.slot = slot;
      this.length = bytes.length;
      this.bytes = bytes;
      byte[] words = Arrays.copyOf(bytes, TWO_WORDS);
      this.first = ByteCursor.longAt(words, 0);
      this.second = ByteCursor.longAt(words, Long.BYTES);
      Arrays.fill(words, 0, Math.min(length, TWO_WORDS), (byte) -1);
      this.firstMask = ByteCursor.longAt(words, 0);
      this.secondMask = ByteCursor.longAt(words, Long.BYTES);
    }

    boolean isAt(byte[] data, int at) {
      return (ByteCursor.longAt(data, at) & firstMask) == first
          && (secondMask == 0 || (ByteCursor.longAt(data, at + Long.BYTES) & secondMask) == second)
          && (length <= TWO_WORDS
              || Arrays.equals(data, at, Math.min(at + length, data.length), bytes, 0, length));
    }
  }

  /**
   * @param warns whether to say so when a key is no field
   */
  Members(JsonScanner json, FieldNames names, KeyPath path, boolean warns) {
    this.json = json;
    this.data = json.data();
    this.names = names;
    this.path = path;
    this.warns = warns;
  }

  /** Where a field's values will be noted. To be called before the first scan. */
  Places want(int field) {
    return wanted.computeIfAbsent(field, absent -> new Slot(new Places(data))).places;
  }

  /** Returns the position after the object. */
  int scan(int brace, int row) {
    Lead last = opening;
    int at = brace;
    while (true) {
      Lead lead = last.next;
      if (lead == null || !lead.isAt(data, at)) {
        int token = json.space(at == brace ? at + 1 : at);
        if (data[token] == '}') {
          return token + 1;
        }
        lead = surprise(last, at, at == brace ? token : json.comma(token, '}'));
      }
      int start = json.space(at + lead.length);
      at = json.value(start, 1);
      if (lead.slot != null) {
        note(lead.slot, lead.key, row, start, at);
      }
      last = lead;
    }
  }

  private Lead surprise(Lead last, int at, int keyStart) {
    Lead lead = last.formerNext;
    if (lead == null || !lead.isAt(data, at)) {
      int keyEnd = json.key(keyStart);
      lead =
          leads.computeIfAbsent(
              new Bytes(Arrays.copyOfRange(data, at, json.colon(keyEnd))),
              bytes -> learn(bytes.array(), new Strings(json, path).key(keyStart, keyEnd)));
    }
    last.formerNext = last.next;
    last.next = lead;
    return lead;
  }

  private Lead learn(byte[] bytes, String key) {
    int field = names.find(key);
    if (field < 0) {
      warnOf(key);
    }
    return new Lead(bytes, key, wanted.get(field));
  }

  private void note(Slot slot, String key, int row, int start, int end) {
    if (slot.places.endsWith(row) && !replaces(key, slot)) {
      return;
    }
    slot.key = key;
    slot.places.add(row, start, end);
  }

  /** Of a repeated key the last value counts, but the field's own spelling beats another case. */
  private boolean replaces(String key, Slot slot) {
    if (!key.equals(slot.key)) {
      if (!names.hasExactly(key)) {
        warnOf(key);
        return false;
      }
      warnOf(slot.key);
    }
    slot.places.removeLast();
    return true;
  }

  private void warnOf(String key) {
    if (warns) {
      Chunk chunk = json.chunk();
      chunk
          .context()
          .warnings()
          .add(
              "%s has a key %s that first appears after the sample, so it is not shown. Try a larger sample_bytes, or sample_size = -1"
                  .formatted(chunk.text().file().path(), path.member(key)));
    }
  }
}
