package dev.inlay.lake.index.format;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys from one up to another.
 *
 * @param to the first key that is too high, or null if none is
 */
public record KeyRange(byte[] from, byte @Nullable [] to) {
  /** Ranges in order, which hold the key of every value of the set. */
  public static List<KeyRange> covering(ValueSet values) {
    List<KeyRange> ranges = new ArrayList<>();
    if (values.hasNull()) {
      ranges.add(new KeyRange(Keys.NULL, after(Keys.NULL)));
    }
    for (Range range : values.ranges()) {
      byte[] from =
          range.low() == null ? after(Keys.NULL) : start(range.low(), range.lowInclusive());
      byte[] to = range.high() == null ? null : end(range.high(), range.highInclusive());
      KeyRange last = ranges.isEmpty() ? null : ranges.get(ranges.size() - 1);
      // Values that share a key make ranges overlap.
      if (last != null && last.reaches(from)) {
        from = ranges.remove(ranges.size() - 1).from;
      }
      ranges.add(new KeyRange(from, to));
    }
    return ranges;
  }

  /** Whether it holds just the key {@code from}. */
  public boolean isPoint() {
    return Arrays.equals(after(from), to);
  }

  /** Whether the range ends above a key. */
  private boolean reaches(byte[] key) {
    return to == null || Arrays.compareUnsigned(key, to) < 0;
  }

  private static byte[] start(Object low, boolean inclusive) {
    byte[] key = Keys.of(low);
    return inclusive || Keys.isShared(key) ? key : after(key);
  }

  private static byte[] end(Object high, boolean inclusive) {
    byte[] key = Keys.of(high);
    return inclusive || Keys.isShared(key) ? after(key) : key;
  }

  /** The lowest key above one. */
  private static byte[] after(byte[] key) {
    return Arrays.copyOf(key, key.length + 1);
  }
}
