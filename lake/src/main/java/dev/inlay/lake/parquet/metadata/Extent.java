package dev.inlay.lake.parquet.metadata;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;

/** Where an optional structure lies in its file. A length of zero is not known. */
public record Extent(long offset, int length) {
  /** Of a structure that the footer puts outside the file, or makes too large to read. */
  static final Extent IMPOSSIBLE = new Extent(0, 0);

  public boolean isPossible() {
    return offset > 0;
  }

  public ByteRange range() {
    return new ByteRange(offset, offset + length);
  }

  /** Whether it can be read without a further round trip. */
  boolean isAtHand(RangeReader reader) {
    return reader.atHand(offset) >= Math.max(length, 1);
  }

  ByteCursor read(RangeReader reader) {
    return Thrift.bytes(reader, offset, length);
  }
}
