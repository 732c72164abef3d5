package dev.inlay.lake.index.format;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.parquet.page.ZstdCodec;

/** Compressed bytes: their size, their stored size, and a Zstandard frame. */
final class Frames {
  /** The keys are already free of shared prefixes, so higher levels find little more. */
  private static final int LEVEL = 1;

  private Frames() {}

  static void write(ByteSink plain, ByteSink out) {
    byte[] frame = new byte[plain.size() + plain.size() / 64 + 128];
    int stored =
        plain.size() == 0 ? 0 : ZstdCodec.compress(plain.data(), plain.size(), frame, 0, LEVEL);
    out.writeVarint(plain.size());
    out.writeVarint(stored);
    out.write(frame, 0, stored);
  }

  /** Decompresses a frame, unless it claims more than {@code maxBytes}. */
  static ByteCursor read(ByteCursor in, long maxBytes) {
    int size = in.readCount((int) Math.min(Section.MAX_BYTES, maxBytes));
    int stored = in.readCount(size == 0 ? 0 : in.remaining());
    int from = in.advance(stored);
    byte[] plain = new byte[size + Long.BYTES];
    int produced;
    try {
      produced = size == 0 ? 0 : ZstdCodec.decompress(in.data(), from, stored, plain, 0, size);
    } catch (RuntimeException e) {
      throw new Malformed("a part of it cannot be decompressed", e);
    }
    Malformed.require(produced == size, "a part of it has the wrong size");
    return new ByteCursor(plain, 0, size);
  }
}
