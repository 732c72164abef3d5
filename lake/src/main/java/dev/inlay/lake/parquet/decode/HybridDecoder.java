package dev.inlay.lake.parquet.decode;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import java.util.Arrays;

/** Small integers as a mix of repeated and bit-packed runs: levels, dictionary ids and booleans. */
public final class HybridDecoder {
  private final ByteCursor input;
  private final int width;

  private long left;
  private boolean packed;
  private int repeated;
  private int packedStart;
  private long packedDone;

  public HybridDecoder(ByteCursor input, int width) {
    Malformed.require(width >= 0 && width <= Integer.SIZE, "a bit width is above 32");
    this.input = input;
    this.width = width;
  }

  /** One packed run with no header, which is how plain booleans are stored. */
  public static HybridDecoder packed(ByteCursor input, int width) {
    HybridDecoder decoder = new HybridDecoder(input, width);
    decoder.startPackedRun(input.remaining() * 8L / width);
    return decoder;
  }

  /** The retired BIT_PACKED encoding of levels, which puts the most significant bit first. */
  public static HybridDecoder legacyPacked(ByteCursor input, int width, int count) {
    long bits = (long) width * count;
    int start = input.advance((bits + 7) / 8);
    byte[] turned = new byte[input.position() - start];
    for (long bit = 0; bit < bits; bit++) {
      int value = (input.data()[start + (int) (bit >>> 3)] >>> (7 - (bit & 7))) & 1;
      long target = bit / width * width + (width - 1 - bit % width);
      turned[(int) (target >>> 3)] |= (byte) (value << (target & 7));
    }
    return packed(ByteCursor.copyOf(turned), width);
  }

  /** A decoder at the same position, which moves on its own. */
  public HybridDecoder copy() {
    int from = input.position();
    HybridDecoder copy =
        new HybridDecoder(new ByteCursor(input.data(), from, from + input.remaining()), width);
    copy.left = left;
    copy.packed = packed;
    copy.repeated = repeated;
    copy.packedStart = packedStart;
    copy.packedDone = packedDone;
    return copy;
  }

  public void read(int[] into, int at, int count) {
    for (int end = at + count; at < end; ) {
      int length = available(end - at);
      if (packed) {
        BitUnpacker.unpack(input.data(), packedStart, width, packedDone, into, at, length);
      } else {
        Arrays.fill(into, at, at + length, repeated);
      }
      consume(length);
      at += length;
    }
  }

  public void skip(int count) {
    while (count > 0) {
      int length = available(count);
      consume(length);
      count -= length;
    }
  }

  /** Moves past the next values if they are all part of one run of {@code value}, and says so. */
  public boolean skipIfAll(int value, int count) {
    if (available(count) < count || packed || repeated != value) {
      return false;
    }
    consume(count);
    return true;
  }

  /** Moves past some values, and returns how many of them were {@code value}. */
  public int skipCounting(int value, int count) {
    int found = 0;
    while (count > 0) {
      int length = available(count);
      if (packed) {
        found += countPacked(value, length);
      } else if (repeated == value) {
        found += length;
      }
      consume(length);
      count -= length;
    }
    return found;
  }

  private int countPacked(int value, int length) {
    int found = 0;
    if (width == 1 && value == 1) {
      for (int done = 0; done < length; done += Integer.SIZE) {
        int bits = Math.min(Integer.SIZE, length - done);
        found +=
            Long.bitCount(BitUnpacker.longAt(input.data(), packedStart, packedDone + done, bits));
      }
      return found;
    }
    for (int i = 0; i < length; i++) {
      found +=
          BitUnpacker.longAt(input.data(), packedStart, (packedDone + i) * width, width) == value
              ? 1
              : 0;
    }
    return found;
  }

  /** How many of the wanted values the current run has, starting a run if the last is used up. */
  private int available(int wanted) {
    while (left == 0) {
      startRun();
    }
    return (int) Math.min(left, wanted);
  }

  private void consume(int count) {
    left -= count;
    packedDone += count;
  }

  private void startRun() {
    if (width == 0) {
      // Every value is zero, and some writers then store no runs.
      left = Long.MAX_VALUE;
      return;
    }
    long header = input.readVarint();
    Malformed.require(header >>> Integer.SIZE == 0, "a run is too long");
    if ((header & 1) == 1) {
      // Some writers leave out the padding of the last group.
      startPackedRun(Math.min((header >>> 1) * 8, input.remaining() * 8L / width));
    } else {
      packed = false;
      left = header >>> 1;
      int bytes = (width + 7) / 8;
      repeated = (int) BitUnpacker.longAt(input.data(), input.advance(bytes), 0, bytes * 8);
    }
  }

  private void startPackedRun(long count) {
    packed = true;
    left = count;
    packedDone = 0;
    packedStart = input.advance((count * width + 7) / 8);
  }
}
