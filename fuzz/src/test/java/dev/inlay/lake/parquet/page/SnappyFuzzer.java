package dev.inlay.lake.parquet.page;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.inlay.fuzz.ParquetSeeds;
import dev.inlay.fuzz.Target;
import dev.inlay.lake.bytes.Malformed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import org.xerial.snappy.Snappy;

/** Our Snappy, against the native library: the same bytes, or both refuse. */
public final class SnappyFuzzer implements Target {
  private static final int MAX_SIZE = 1 << 16;

  /** The bytes on either side of the output, which must stay as they are. */
  private static final int GUARD = 32;

  @Override
  public List<byte[]> seeds() {
    return ParquetSeeds.all().stream().limit(20).map(SnappyFuzzer::compress).toList();
  }

  @Override
  public String place() {
    throw new AssertionError("A codec reports damage as Malformed");
  }

  @Override
  public void read(byte[] input) {
    assertArrayEquals(input, ours(compress(input), input.length));
    int size;
    byte[] expected;
    try {
      size = Snappy.uncompressedLength(input);
      if (size < 0 || size > MAX_SIZE) {
        return;
      }
      expected = Snappy.isValidCompressedBuffer(input) ? Snappy.uncompress(input) : null;
    } catch (IOException noLength) {
      size = input.length;
      expected = null;
    }
    assertArrayEquals(expected, ours(input, size));
  }

  /** Null if the bytes are refused. */
  private static byte[] ours(byte[] stored, int size) {
    byte[] output = new byte[GUARD + size + GUARD];
    int produced;
    try {
      produced = SnappyCodec.decompress(stored, 0, stored.length, output, GUARD, size);
    } catch (Malformed e) {
      produced = -1;
    }
    assertArrayEquals(new byte[GUARD], Arrays.copyOf(output, GUARD));
    assertArrayEquals(new byte[GUARD], Arrays.copyOfRange(output, GUARD + size, output.length));
    return produced == size ? Arrays.copyOfRange(output, GUARD, GUARD + size) : null;
  }

  private static byte[] compress(byte[] plain) {
    try {
      return Snappy.compress(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
