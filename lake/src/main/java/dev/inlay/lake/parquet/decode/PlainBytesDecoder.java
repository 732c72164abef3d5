package dev.inlay.lake.parquet.decode;

import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;

/** Byte strings, each after its length in four bytes. */
final class PlainBytesDecoder implements ValueDecoder {
  private static final String OVERRUN = "a value runs past the end of its page";

  private final ByteCursor input;

  PlainBytesDecoder(ByteCursor input) {
    this.input = input;
  }

  @Override
  public Vector read(int count) {
    Malformed.require(count <= input.remaining() / Integer.BYTES, OVERRUN);
    byte[] data = input.data();
    int[] starts = new int[count];
    int[] ends = new int[count];
    int at = input.position();
    int end = at + input.remaining();
    int length = 0;
    for (int i = 0; i < count; i++) {
      int stored = ByteCursor.intAt(data, at);
      at += Integer.BYTES;
      // Hashes and codes repeat their length. A branch on that, unlike using the loaded value, lets
      // the processor run ahead instead of waiting for each load to learn the next address.
      if (stored != length) {
        length = stored;
        Malformed.require(length >= 0, OVERRUN);
      }
      Malformed.require(length <= end - at, OVERRUN);
      starts[i] = at;
      at += length;
      ends[i] = at;
    }
    input.advance(at - input.position());
    return new BytesVector(data, starts, ends, null, count);
  }

  @Override
  public void skip(int count) {
    byte[] data = input.data();
    int at = input.position();
    int end = at + input.remaining();
    int length = 0;
    for (int i = 0; i < count; i++) {
      int stored = ByteCursor.intAt(data, at);
      at += Integer.BYTES;
      if (stored != length) {
        length = stored;
        Malformed.require(length >= 0, OVERRUN);
      }
      Malformed.require(length <= end - at, OVERRUN);
      at += length;
    }
    input.advance(at - input.position());
  }
}
