package dev.inlay.lake.parquet.encode;

import dev.inlay.lake.bytes.ByteSink;

/** Packs numbers of one width, from the lowest bit of each byte up. */
public final class BitPacker {
  private final ByteSink out;
  private final int width;
  private long word;
  private int used;

  public BitPacker(ByteSink out, int width) {
    this.out = out;
    this.width = width;
  }

  /** The bits that an unsigned number needs. */
  public static int width(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(value);
  }

  public void add(long value) {
    word |= value << used;
    used += width;
    if (used >= Long.SIZE) {
      out.writeNumber(word, Long.BYTES);
      used -= Long.SIZE;
      word = used == 0 ? 0 : value >>> (width - used);
    }
  }

  /** Fills the last byte with zeros. */
  public void finish() {
    out.writeNumber(word, (used + Byte.SIZE - 1) / Byte.SIZE);
  }
}
