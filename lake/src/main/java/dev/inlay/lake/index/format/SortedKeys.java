package dev.inlay.lake.index.format;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.Malformed;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keys in order, side by side: key {@code i} lies from {@code starts[i]} to the next start. */
record SortedKeys(byte[] data, int[] starts) {
  /** Reads keys that {@link #write} wrote, of at most {@code maxBytes} together. */
  static SortedKeys read(ByteCursor in, int count, int maxBytes) {
    ByteSink keys = new ByteSink();
    int[] starts = new int[count + 1];
    for (int i = 0; i < count; i++) {
      int previous = i == 0 ? 0 : starts[i - 1];
      int shared = in.readCount(starts[i] - previous);
      int own = in.readCount(Keys.MAX_BYTES - shared);
      Malformed.require(shared + own <= maxBytes - keys.size(), "its keys are too long");
      keys.write(keys.room(shared + own), previous, shared);
      keys.write(in.data(), in.advance(own), own);
      starts[i + 1] = keys.size();
      Malformed.require(
          i == 0 || ascends(keys.data(), previous, starts[i], keys.size()),
          "its keys are out of order");
    }
    return new SortedKeys(keys.toArray(), starts);
  }

  /** Writes a key, leaving out the {@code shared} bytes with which the one before starts too. */
  static void write(byte[] key, int from, int length, int shared, ByteSink out) {
    out.writeVarint(shared);
    out.writeVarint(length - shared);
    out.write(key, from + shared, length - shared);
  }

  void write(ByteSink out) {
    for (int i = 0; i < count(); i++) {
      int length = starts[i + 1] - starts[i];
      int differs =
          i == 0
              ? 0
              : Arrays.mismatch(data, starts[i - 1], starts[i], data, starts[i], starts[i + 1]);
      write(data, starts[i], length, differs < 0 ? length : differs, out);
    }
  }

  /** Compares one of these keys with one of some others. */
  int compare(int key, SortedKeys others, int other) {
    return Arrays.compareUnsigned(
        data,
        starts[key],
        starts[key + 1],
        others.data,
        others.starts[other],
        others.starts[other + 1]);
  }

  int count() {
    return starts.length - 1;
  }

  /** How many keys are below one, where null is above them all. */
  int below(byte @Nullable [] key) {
    int low = key == null ? count() : 0;
    int high = count();
    while (key != null && low < high) {
      int middle = (low + high) >>> 1;
      if (Arrays.compareUnsigned(data, starts[middle], starts[middle + 1], key, 0, key.length)
          < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  long retainedBytes() {
    return data.length + (long) Integer.BYTES * starts.length;
  }

  /** Whether the key from {@code middle} on is no lower than the one before it. */
  private static boolean ascends(byte[] keys, int from, int middle, int to) {
    return Arrays.compareUnsigned(keys, from, middle, keys, middle, to) <= 0;
  }
}
