package dev.inlay.lake.managed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.fuzz.Target;
import dev.inlay.lake.bytes.Malformed;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** A deletion vector after the count of its rows, against the RoaringBitmap library. */
public final class VectorFuzzer implements Target {
  static final int ROWS = 1 << 20;

  @Override
  public List<byte[]> seeds() {
    RoaringBitmap runs = RoaringBitmap.bitmapOfRange(10, 300_000);
    runs.add(900_000);
    return Stream.of(RoaringBitmap.bitmapOf(1, 7, 70_000), RoaringBitmap.bitmapOfRange(5, 99), runs)
        .map(
            rows -> {
              ByteBuffer vector = serialize(rows);
              return ByteBuffer.allocate(Integer.BYTES + vector.remaining())
                  .putInt(rows.getCardinality())
                  .put(vector)
                  .array();
            })
        .toList();
  }

  @Override
  public String place() {
    throw new AssertionError("The parser reports damage as Malformed");
  }

  @Override
  public void read(byte[] input) {
    if (input.length < Integer.BYTES) {
      return;
    }
    ByteBuffer bytes = ByteBuffer.wrap(input);
    int count = bytes.getInt();
    BitSet deleted;
    try {
      deleted = DeletionVector.parse(bytes, count, ROWS);
    } catch (Malformed refused) {
      return;
    }
    assertThat(deleted.length()).isLessThanOrEqualTo(ROWS);
    RoaringBitmap again = RoaringBitmap.bitmapOf(deleted.stream().toArray());
    again.runOptimize();
    assertThat(DeletionVector.parse(serialize(again), count, ROWS)).isEqualTo(deleted);
  }

  /** The magic number, and a portable 64-bit bitmap whose one bucket the library writes. */
  static ByteBuffer serialize(RoaringBitmap rows) {
    ByteBuffer out =
        ByteBuffer.allocate(16 + rows.serializedSizeInBytes()).order(ByteOrder.LITTLE_ENDIAN);
    rows.serialize(out.putInt(1681511377).putLong(1).putInt(0));
    return out.rewind();
  }
}
