package dev.inlay.connector.feather;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import net.jpountz.xxhash.XXHash32;
import net.jpountz.xxhash.XXHashFactory;

/**
 * Decompresses LZ4's frame format. Arrow's C++ writer lets a block copy from the blocks before it,
 * which neither lz4-java nor aircompressor can follow.
 */
final class Lz4Frames {
  private static final XXHash32 CHECKSUM = XXHashFactory.safeInstance().hash32();
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final int MAGIC = 0x184D2204;

  /** With any value in its lowest four bits. */
  private static final int SKIPPABLE_MAGIC = 0x184D2A50;

  private static final int VERSION_1 = 0x40;
  private static final int VERSION_AND_DICTIONARY = 0xC3;
  private static final int BLOCK_CHECKSUMS = 0x10;
  private static final int CONTENT_SIZE = 0x08;
  private static final int CONTENT_CHECKSUM = 0x04;

  private static final int MIN_MATCH = 4;

  /** A half of a token with this value is continued by further bytes. */
  private static final int LONG_RUN = 15;

  private final ByteCursor frames;
  private final byte[] output;
  private final int outputEnd;
  private int written;

  private Lz4Frames(ByteCursor frames, byte[] output, int size) {
    this.frames = frames;
    this.output = output;
    this.outputEnd = size;
  }

  /** Returns the number of bytes produced. Both arrays have {@link Buffer#SLACK}. */
  static int decompress(byte[] stored, int length, byte[] into, int size) {
    Lz4Frames decoder = new Lz4Frames(new ByteCursor(stored, 0, length), into, size);
    while (decoder.frames.remaining() > 0) {
      decoder.frame();
    }
    return decoder.written;
  }

  private void frame() {
    int magic = frames.readInt();
    if ((magic & ~0xF) == SKIPPABLE_MAGIC) {
      frames.advance(frames.readInt());
      return;
    }
    byte[] input = frames.data();
    int descriptor = frames.advance(2);
    int flags = input[descriptor];
    require(magic == MAGIC && (flags & VERSION_AND_DICTIONARY) == VERSION_1);
    frames.advance((flags & CONTENT_SIZE) == 0 ? 0 : Long.BYTES);
    int expected = CHECKSUM.hash(input, descriptor, frames.position() - descriptor, 0);
    require(frames.readByte() == (expected >> Byte.SIZE & 0xFF));
    int first = written;
    for (int header = frames.readInt(); header != 0; header = frames.readInt()) {
      int length = header & Integer.MAX_VALUE;
      int from = frames.advance(length);
      require(
          (flags & BLOCK_CHECKSUMS) == 0
              || frames.readInt() == CHECKSUM.hash(input, from, length, 0));
      if (header < 0) {
        require(length <= outputEnd - written);
        System.arraycopy(input, from, output, written, length);
        written += length;
      } else {
        block(input, from, from + length, first);
      }
    }
    require(
        (flags & CONTENT_CHECKSUM) == 0
            || frames.readInt() == CHECKSUM.hash(output, first, written - first, 0));
  }

  /** Sequences of literals and a copy of output from {@code first} on. The last has no copy. */
  private void block(byte[] input, int start, int end, int first) {
    byte[] target = output;
    int from = start;
    int to = written;
    while (true) {
      require(from < end);
      int token = input[from++] & 0xFF;
      long literals = (long) token >>> 4;
      for (int more = literals == LONG_RUN ? 0xFF : 0; more == 0xFF; literals += more) {
        require(from < end);
        more = input[from++] & 0xFF;
      }
      require(literals <= end - from && literals <= outputEnd - to);
      if (literals <= Buffer.SLACK) {
        WORD.set(target, to, ByteCursor.longAt(input, from));
        WORD.set(target, to + Long.BYTES, ByteCursor.longAt(input, from + Long.BYTES));
      } else {
        System.arraycopy(input, from, target, to, (int) literals);
      }
      from += (int) literals;
      to += (int) literals;
      if (from == end) {
        written = to;
        return;
      }
      int distance = ByteCursor.intAt(input, from) & 0xFFFF;
      from += Short.BYTES;
      long length = (long) (token & LONG_RUN) + MIN_MATCH;
      for (int more = (token & LONG_RUN) == LONG_RUN ? 0xFF : 0; more == 0xFF; length += more) {
        require(from < end);
        more = input[from++] & 0xFF;
      }
      require(distance > 0 && distance <= to - first && length <= outputEnd - to);
      repeat(target, to, distance, (int) length);
      to += (int) length;
    }
  }

  /** Copies earlier output, which may reach into the copy itself. */
  private static void repeat(byte[] target, int to, int distance, int length) {
    int from = to - distance;
    if (distance >= Long.BYTES && length <= Buffer.SLACK) {
      WORD.set(target, to, ByteCursor.longAt(target, from));
      WORD.set(target, to + Long.BYTES, ByteCursor.longAt(target, from + Long.BYTES));
      return;
    }
    for (int done = 0; done < length; ) {
      int step = Math.min(distance + done, length - done);
      System.arraycopy(target, from, target, to + done, step);
      done += step;
    }
  }

  private static void require(boolean valid) {
    Malformed.require(valid, "an LZ4 frame is not valid");
  }
}
