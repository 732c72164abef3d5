package dev.inlay.lake.parquet.metadata;

import dev.inlay.lake.storage.RangeReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Parses the optional structures of a file, which a scan can do without if they are damaged. */
final class Thrift {
  /** Thrift compares a list's count, times a guess at an element's size, with the limit. */
  private static final int LIMIT_HEADROOM = 8;

  /** One of the {@code read} methods of parquet-java's {@code Util}. */
  interface Parser<T> {
    T parse(InputStream input) throws IOException;
  }

  private Thrift() {}

  /** A limit on the size of a message that keeps a damaged length from allocating without bound. */
  static int limit(int bytes) {
    return (int) Math.min(Integer.MAX_VALUE, (long) LIMIT_HEADROOM * bytes);
  }

  static byte[] bytes(RangeReader reader, long offset, int length) {
    byte[] bytes = new byte[length];
    reader.read(offset, bytes, 0, length);
    return bytes;
  }

  /** The structure, or null if the input does not hold one. */
  static <T> @Nullable T parseOrNull(InputStream input, Parser<T> parser) {
    try {
      return parser.parse(input);
    } catch (IOException | RuntimeException e) {
      return null;
    }
  }

  static <T> @Nullable T parseOrNull(RangeReader reader, Extent extent, Parser<T> parser) {
    return parseOrNull(
        new ByteArrayInputStream(bytes(reader, extent.offset(), extent.length())), parser);
  }
}
