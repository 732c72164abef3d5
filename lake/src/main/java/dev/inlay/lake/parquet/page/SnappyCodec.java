package dev.inlay.lake.parquet.page;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Decompresses Snappy's block format: a length, then literals and copies of earlier output, each
 * after a tag byte. Columns of numbers become a short literal and a short copy for every value.
 * Moving each as two words takes about three quarters of the time of the native library, which
 * calls memmove for them.
 */
final class SnappyCodec implements GradualBody.Decompression {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final int LITERAL = 0;
  private static final int MAX_SHORT_LITERAL = 60;

  /** Room for a short literal and a copy, each rounded up to whole words. */
  private static final int MARGIN = 160;

  /** The fast loop returns this often, so that a compiled version of it soon takes over. */
  private static final int STRETCH = 16 << 10;

  /**
   * For the tag of a copy with an offset of one or two bytes: its length, and above that the bits
   * of the offset that the tag holds. Zero for any other tag.
   */
  private static final int[] COPIES = new int[256];

  static {
    for (int tag = 0; tag < COPIES.length; tag++) {
      COPIES[tag] =
          switch (tag & 3) {
            case 1 -> (4 + ((tag >> 2) & 7)) | ((tag >> 5) << 16);
            case 2 -> (tag >> 2) + 1;
            default -> 0;
          };
    }
  }

  private final byte[] input;
  private final int inputEnd;
  private final byte[] output;
  private final int outputStart;
  private final int outputEnd;
  private int read;
  private int written;

  private SnappyCodec(byte[] input, int from, int length, byte[] output, int at, int size) {
    this.input = input;
    this.read = from;
    this.inputEnd = from + length;
    this.output = output;
    this.written = at;
    this.outputStart = at;
    this.outputEnd = at + size;
  }

  static int decompress(byte[] data, int from, int length, byte[] into, int at, int size) {
    SnappyCodec codec = new SnappyCodec(data, from, length, into, at, size).afterSize();
    codec.decodeTo(at + size);
    return codec.written - at;
  }

  static GradualBody.Decompression begin(ByteCursor stored, byte[] into, int at, int size) {
    return new SnappyCodec(stored.data(), stored.position(), stored.remaining(), into, at, size)
        .afterSize();
  }

  /** Decodes elements that no length comes before. */
  static void decompressElements(ByteCursor stored, byte[] into, int size) {
    SnappyCodec codec =
        new SnappyCodec(stored.data(), stored.position(), stored.remaining(), into, 0, size);
    require(codec.fillTo(size) == size);
  }

  @Override
  public int fillTo(int position) {
    decodeTo(position);
    return written < position ? -1 : written;
  }

  /** Once the output is full it goes on, since any input that is left over is an error. */
  private void decodeTo(int position) {
    while (read < inputEnd && (written < position || written == outputEnd)) {
      int stretch = Math.min(STRETCH, inputEnd - MARGIN - read);
      decodeCommonElements(input, read + stretch, output, outputEnd - MARGIN);
      decodeElement();
    }
  }

  private SnappyCodec afterSize() {
    long size = 0;
    int next = 0x80;
    for (int shift = 0; next >= 0x80; shift += 7) {
      require(shift < Integer.SIZE);
      next = (int) number(1);
      size |= (next & 0x7FL) << shift;
    }
    require(size == outputEnd - outputStart);
    return this;
  }

  /**
   * Stops before a rare or invalid element, or at either limit, and may write past an element's
   * end. It is short of registers, so measure any change: one more branch has cost it a quarter.
   */
  private void decodeCommonElements(byte[] source, int fromLimit, byte[] target, int toLimit) {
    int from = read;
    int to = written;
    while (from < fromLimit && to < toLimit) {
      long word = wordAt(source, from);
      int tag = (int) word & 0xFF;
      if ((tag & 3) == LITERAL) {
        int length = (tag >>> 2) + 1;
        copyTwoWords(source, from + 1, target, to);
        if (length > 16) {
          if (length > MAX_SHORT_LITERAL) {
            break;
          }
          System.arraycopy(source, from + 17, target, to + 16, length - 16);
        }
        from += length + 1;
        to += length;
        // A copy nearly always follows, so going straight on to it spares a branch that is hard to
        // predict.
        word = wordAt(source, from);
        tag = (int) word & 0xFF;
      }
      int offsetBytes = tag & 3;
      int copy = COPIES[tag];
      int length = copy & 0xFF;
      int offset =
          (copy >>> Byte.SIZE) + ((int) (word >>> Byte.SIZE) & ~(-1 << (offsetBytes << 3)));
      if (length == 0 || offset < Long.BYTES || to - offset < outputStart) {
        break;
      }
      copyWords(target, to - offset, target, to, length);
      from += offsetBytes + 1;
      to += length;
    }
    read = from;
    written = to;
  }

  /** Decodes one element of any kind, exactly and with every check. */
  private void decodeElement() {
    int tag = (int) number(1);
    long length = (tag >>> 2) + 1L;
    if ((tag & 3) == LITERAL) {
      length = length > MAX_SHORT_LITERAL ? number((int) length - MAX_SHORT_LITERAL) + 1 : length;
      require(length <= inputEnd - read && length <= outputEnd - written);
      System.arraycopy(input, read, output, written, (int) length);
      read += (int) length;
    } else {
      int copy = COPIES[tag];
      long offset = copy == 0 ? number(Integer.BYTES) : (copy >>> Byte.SIZE) + number(tag & 3);
      length = copy == 0 ? length : copy & 0xFF;
      require(offset > 0 && offset <= written - outputStart && length <= outputEnd - written);
      if (offset < Long.BYTES && written < outputEnd - MARGIN) {
        repeat(output, written, (int) offset, (int) length);
      } else {
        for (int at = written; at < written + length; at++) {
          output[at] = output[at - (int) offset];
        }
      }
    }
    written += (int) length;
  }

  /** The next bytes of the input, as a little-endian number. */
  private long number(int bytes) {
    require(bytes <= inputEnd - read);
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= (input[read++] & 0xFFL) << (Byte.SIZE * i);
    }
    return value;
  }

  /** Continues the pattern in the last {@code period} bytes, which are fewer than a word. */
  private static void repeat(byte[] target, int to, int period, int length) {
    long pattern = wordAt(target, to - period) & ~(-1L << (Byte.SIZE * period));
    for (int filled = period; filled < Long.BYTES; filled *= 2) {
      pattern |= pattern << (Byte.SIZE * filled);
    }
    int step = Long.BYTES - Long.BYTES % period;
    for (int done = 0; done < length; done += step) {
      WORD.set(target, to + done, pattern);
    }
  }

  /** Copies at least this many bytes, up to 64. A loop here would slow the one that calls it. */
  private static void copyWords(byte[] source, int from, byte[] target, int to, int length) {
    copyTwoWords(source, from, target, to);
    if (length > 16) {
      copyTwoWords(source, from + 16, target, to + 16);
      if (length > 32) {
        copyTwoWords(source, from + 32, target, to + 32);
        copyTwoWords(source, from + 48, target, to + 48);
      }
    }
  }

  private static void copyTwoWords(byte[] source, int from, byte[] target, int to) {
    WORD.set(target, to, wordAt(source, from));
    WORD.set(target, to + Long.BYTES, wordAt(source, from + Long.BYTES));
  }

  private static long wordAt(byte[] data, int at) {
    return (long) WORD.get(data, at);
  }

  private static void require(boolean valid) {
    Malformed.require(valid, "a page is not valid SNAPPY data");
  }
}
