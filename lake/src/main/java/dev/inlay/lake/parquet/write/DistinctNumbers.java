package dev.inlay.lake.parquet.write;

import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.XxHash64;
import dev.inlay.lake.parquet.encode.BitPacker;
import dev.inlay.lake.parquet.encode.DeltaEncoder;
import dev.inlay.lake.parquet.schema.Meaning;
import dev.inlay.lake.parquet.schema.Node;
import java.util.List;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Booleans, integers, and the bits of floating-point numbers. */
final class DistinctNumbers extends DistinctValues {
  private final Type physical;
  private final int width;
  private final boolean floating;
  private final boolean unsigned;
  private final ByteSink hashed = new ByteSink();

  DistinctNumbers(Node.Leaf leaf) {
    this.physical = leaf.physical();
    this.width = Math.max(1, leaf.width());
    this.floating = physical == Type.FLOAT || physical == Type.DOUBLE;
    this.unsigned = leaf.meaning().order() == Meaning.Order.UNSIGNED;
  }

  @Override
  void identify(Vector stored, int[] ids, int at) {
    long[] values = ((LongVector) stored).values();
    for (int i = 0; i < stored.size(); i++) {
      ids[at + i] = identify(values[i]);
    }
  }

  private int identify(long value) {
    for (int slot = firstSlot(value); ; slot = nextSlot(slot)) {
      int id = slots[slot] - 1;
      if (id < 0) {
        return add(value, slot);
      }
      if (keys[id] == value) {
        return id;
      }
    }
  }

  @Override
  List<Encoding> deltaEncodings() {
    return floating || physical == Type.BOOLEAN ? List.of() : List.of(Encoding.DELTA_BINARY_PACKED);
  }

  @Override
  void encode(Encoding encoding, int[] ids, int from, int to, ByteSink out) {
    if (encoding == Encoding.DELTA_BINARY_PACKED) {
      long[] values = new long[to - from];
      for (int i = from; i < to; i++) {
        values[i - from] = keys[ids[i]];
      }
      DeltaEncoder.encode(values, width * Byte.SIZE, out);
    } else if (physical == Type.BOOLEAN) {
      BitPacker packer = new BitPacker(out, 1);
      for (int i = from; i < to; i++) {
        packer.add(keys[ids[i]]);
      }
      packer.finish();
    } else {
      for (int i = from; i < to; i++) {
        out.writeNumber(keys[ids[i]], width);
      }
    }
  }

  @Override
  int plainBytes(int id) {
    return width;
  }

  @Override
  byte[] bound(int id) {
    return plain(id).toArray();
  }

  @Override
  long bloomHash(int id) {
    return XxHash64.hash(plain(id).data(), 0, width);
  }

  private ByteSink plain(int id) {
    hashed.resize(0);
    hashed.writeNumber(keys[id], width);
    return hashed;
  }

  @Override
  int compare(int left, int right) {
    return Long.compare(rank(keys[left]), rank(keys[right]));
  }

  private long rank(long bits) {
    if (floating) {
      return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }
    return unsigned ? bits ^ Long.MIN_VALUE : bits;
  }
}
