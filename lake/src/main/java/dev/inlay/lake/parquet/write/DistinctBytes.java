package dev.inlay.lake.parquet.write;

import dev.inlay.engine.type.Representation;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.XxHash64;
import dev.inlay.lake.parquet.encode.DeltaEncoder;
import dev.inlay.lake.parquet.schema.Meaning;
import dev.inlay.lake.parquet.schema.Node;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Byte strings, which lie one after another in their PLAIN form. */
final class DistinctBytes extends DistinctValues {
  private final ByteSink plain = new ByteSink();

  /** The bytes of the length before each value. */
  private final int prefix;

  private final boolean numeric;
  private final boolean floating;
  private int[] offsets = new int[2];

  DistinctBytes(Node.Leaf leaf) {
    this.prefix = leaf.physical() == Type.BYTE_ARRAY ? Integer.BYTES : 0;
    this.numeric = leaf.meaning().order() == Meaning.Order.BINARY_NUMBER;
    this.floating = leaf.type().representation() == Representation.FLOATING;
  }

  @Override
  void identify(Vector stored, int[] ids, int at) {
    BytesVector values = (BytesVector) stored;
    byte[] data = values.data();
    int[] starts = values.starts();
    int[] ends = values.ends();
    for (int i = 0; i < values.size(); i++) {
      // Sorted rows repeat their neighbours, and comparing is cheaper than hashing.
      boolean repeats =
          i > 0 && Arrays.equals(data, starts[i], ends[i], data, starts[i - 1], ends[i - 1]);
      ids[at + i] = repeats ? ids[at + i - 1] : identify(data, starts[i], ends[i]);
    }
  }

  private int identify(byte[] data, int from, int to) {
    long hash = XxHash64.hash(data, from, to - from);
    for (int slot = firstSlot(hash); ; slot = nextSlot(slot)) {
      int id = slots[slot] - 1;
      if (id < 0) {
        append(data, from, to - from);
        return add(hash, slot);
      }
      if (keys[id] == hash && Arrays.equals(data, from, to, plain.data(), start(id), end(id))) {
        return id;
      }
    }
  }

  private void append(byte[] data, int from, int length) {
    plain.writeNumber(length, prefix);
    plain.write(data, from, length);
    if (count() + 1 == offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * offsets.length);
    }
    offsets[count() + 1] = plain.size();
  }

  private int start(int id) {
    return offsets[id] + prefix;
  }

  private int end(int id) {
    return offsets[id + 1];
  }

  @Override
  List<Encoding> deltaEncodings() {
    return prefix == 0 || numeric
        ? List.of()
        : List.of(Encoding.DELTA_LENGTH_BYTE_ARRAY, Encoding.DELTA_BYTE_ARRAY);
  }

  @Override
  void encode(Encoding encoding, int[] ids, int from, int to, ByteSink out) {
    byte[] data = plain.data();
    if (encoding == Encoding.PLAIN) {
      for (int i = from; i < to; i++) {
        out.write(data, offsets[ids[i]], plainBytes(ids[i]));
      }
      return;
    }
    long[] shared = new long[to - from];
    if (encoding == Encoding.DELTA_BYTE_ARRAY) {
      for (int i = from + 1; i < to; i++) {
        shared[i - from] = sharedPrefix(ids[i - 1], ids[i]);
      }
      DeltaEncoder.encode(shared, Integer.SIZE, out);
    }
    long[] lengths = new long[to - from];
    for (int i = from; i < to; i++) {
      lengths[i - from] = end(ids[i]) - start(ids[i]) - shared[i - from];
    }
    DeltaEncoder.encode(lengths, Integer.SIZE, out);
    for (int i = from; i < to; i++) {
      int length = (int) lengths[i - from];
      out.write(data, end(ids[i]) - length, length);
    }
  }

  private int sharedPrefix(int left, int right) {
    byte[] data = plain.data();
    int mismatch =
        left == right
            ? -1
            : Arrays.mismatch(data, start(left), end(left), data, start(right), end(right));
    return mismatch < 0 ? end(left) - start(left) : mismatch;
  }

  @Override
  int plainBytes(int id) {
    return offsets[id + 1] - offsets[id];
  }

  @Override
  byte[] bound(int id) {
    return Arrays.copyOfRange(plain.data(), start(id), end(id));
  }

  @Override
  long bloomHash(int id) {
    return keys[id];
  }

  @Override
  int compare(int left, int right) {
    if (floating) {
      return Integer.compare(halfRank(left), halfRank(right));
    }
    byte[] data = plain.data();
    if (numeric) {
      // Decimals have one width or their shortest, so of two with one sign the longer is larger.
      boolean negative = data[start(left)] < 0;
      int sign = negative ? -1 : 1;
      if (negative != data[start(right)] < 0) {
        return sign;
      }
      if (plainBytes(left) != plainBytes(right)) {
        return sign * Integer.compare(plainBytes(left), plainBytes(right));
      }
    }
    return Arrays.compareUnsigned(data, start(left), end(left), data, start(right), end(right));
  }

  private int halfRank(int id) {
    int bits = (plain.data()[start(id)] & 0xFF) | (plain.data()[start(id) + 1] << Byte.SIZE);
    return bits < 0 ? bits ^ Integer.MAX_VALUE : bits;
  }

  @Override
  long retainedBytes() {
    return super.retainedBytes() + plain.data().length + (long) Integer.BYTES * offsets.length;
  }
}
