package dev.inlay.lake.parquet.decode;

import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Chooses the decoder for a physical type and an encoding that needs no dictionary. */
public final class Decoders {
  private Decoders() {}

  /** {@code width} is the size of one value in bytes, for the types that have one. */
  public static ValueDecoder plain(Type type, int width, ByteCursor input) {
    return switch (type) {
      case BOOLEAN -> new BooleanDecoder(HybridDecoder.packed(input, 1));
      case INT32, FLOAT, INT64, DOUBLE -> new PlainNumberDecoder(input, width);
      case INT96, FIXED_LEN_BYTE_ARRAY -> new FixedBytesDecoder(input, width);
      case BYTE_ARRAY -> new PlainBytesDecoder(input);
    };
  }

  /** {@code maxValues} is the page's count, which includes its NULLs. */
  public static ValueDecoder of(
      Encoding encoding, Type type, int width, ByteCursor input, int maxValues) {
    boolean integer = type == Type.INT32 || type == Type.INT64;
    boolean binary = type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY;
    if (encoding == Encoding.PLAIN) {
      return plain(type, width, input);
    }
    if (encoding == Encoding.RLE && type == Type.BOOLEAN) {
      return new BooleanDecoder(new HybridDecoder(input.split(input.readInt()), 1));
    }
    if (encoding == Encoding.DELTA_BINARY_PACKED && integer) {
      return new DeltaDecoder(input, type == Type.INT32, maxValues);
    }
    if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && binary) {
      return new DeltaLengthDecoder(input, width, maxValues);
    }
    if (encoding == Encoding.DELTA_BYTE_ARRAY && binary) {
      return new DeltaBytesDecoder(input, width, maxValues);
    }
    if (encoding == Encoding.BYTE_STREAM_SPLIT && width > 0) {
      return plain(type, width, interleave(input, width));
    }
    throw new Malformed(type + " values cannot have the encoding " + encoding);
  }

  /**
   * Puts the bytes of BYTE_STREAM_SPLIT values, stored as one stream for each byte, in plain order.
   */
  private static ByteCursor interleave(ByteCursor input, int width) {
    int size = input.remaining();
    Malformed.require(size % width == 0, "the byte streams of a page differ in length");
    int count = size / width;
    byte[] streams = input.data();
    Allowance.ofHeap().check(2L * size, "a page");
    byte[] plain = new byte[size + Long.BYTES];
    for (int stream = 0; stream < width && count > 0; stream++) {
      int start = input.advance(count);
      for (int i = 0; i < count; i++) {
        plain[i * width + stream] = streams[start + i];
      }
    }
    return new ByteCursor(plain, 0, size);
  }
}
