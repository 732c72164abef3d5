package dev.inlay.lake.parquet.write;

import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.parquet.schema.Node;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.Encoding;

/** The distinct stored values of a chunk. Ids count from zero, in order of first appearance. */
abstract sealed class DistinctValues permits DistinctNumbers, DistinctBytes {
  private static final int FIRST_CAPACITY = 4;
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  /** By id: the value if it is a number, else its hash. */
  long[] keys = new long[FIRST_CAPACITY];

  /** Open addressing, at most half full. A slot holds an id plus one. */
  int[] slots = new int[2 * FIRST_CAPACITY];

  private int count;

  static DistinctValues of(Node.Leaf leaf) {
    return switch (leaf.physical()) {
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> new DistinctBytes(leaf);
      default -> new DistinctNumbers(leaf);
    };
  }

  final int count() {
    return count;
  }

  /** Puts the id of each stored value into {@code ids}, from {@code at} on. */
  abstract void identify(Vector stored, int[] ids, int at);

  /** The encodings other than PLAIN and a dictionary that suit the type and are widely read. */
  abstract List<Encoding> deltaEncodings();

  abstract void encode(Encoding encoding, int[] ids, int from, int to, ByteSink out);

  /** What a value takes in the PLAIN encoding. */
  abstract int plainBytes(int id);

  /** A value as statistics hold it. */
  abstract byte[] bound(int id);

  abstract long bloomHash(int id);

  /** In the order of statistics, with -0.0 below 0.0. */
  abstract int compare(int left, int right);

  long retainedBytes() {
    return (long) Long.BYTES * keys.length + (long) Integer.BYTES * slots.length;
  }

  final int firstSlot(long key) {
    return (int) (((key ^ (key >>> 32)) * SPREAD) >>> Long.numberOfLeadingZeros(slots.length - 1L));
  }

  final int nextSlot(int slot) {
    return (slot + 1) & (slots.length - 1);
  }

  /** Gives the next id to a key, in the empty slot where the search for it ended. */
  final int add(long key, int slot) {
    keys[count++] = key;
    slots[slot] = count;
    if (count == keys.length) {
      grow();
    }
    return count - 1;
  }

  private void grow() {
    keys = Arrays.copyOf(keys, 2 * count);
    slots = new int[2 * keys.length];
    for (int id = 0; id < count; id++) {
      int slot = firstSlot(keys[id]);
      while (slots[slot] != 0) {
        slot = nextSlot(slot);
      }
      slots[slot] = id + 1;
    }
  }
}
