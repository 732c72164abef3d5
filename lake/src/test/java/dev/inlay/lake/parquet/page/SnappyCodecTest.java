package dev.inlay.lake.parquet.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.Snappy;

class SnappyCodecTest {
  private static final int GUARD = 24;

  @Test
  void undoesTheReferenceLibrary() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 400; round++) {
      byte[] plain = repetitive(random, round < 200 ? round : random.nextInt(200_000));
      assertThat(decompress(Snappy.compress(plain), plain.length)).isEqualTo(plain);
    }
  }

  @Test
  void readsTheElementsThatTheLibraryNeverWrites() {
    // A literal whose length takes four bytes, and a copy whose offset does.
    byte[] stored = {7, (byte) 0xFC, 1, 0, 0, 0, 'a', 'b', 4 << 2 | 3, 2, 0, 0, 0};
    assertThat(decompress(stored, 7)).asString().isEqualTo("abababa");
  }

  @Test
  void takesDamageAsTheReferenceLibraryDoes() throws IOException {
    Random random = new Random(2);
    for (int round = 0; round < 3000; round++) {
      int size = 400 + random.nextInt(4000);
      byte[] whole = Snappy.compress(repetitive(random, size));
      byte[] stored = Arrays.copyOf(whole, whole.length - (round % 10 == 0 ? 1 : 0));
      stored[2 + random.nextInt(stored.length - 2)] = (byte) random.nextInt();
      if (Snappy.isValidCompressedBuffer(stored)) {
        assertThat(decompress(stored, size)).isEqualTo(Snappy.uncompress(stored));
      } else {
        assertThatThrownBy(() -> decompress(stored, size)).isInstanceOf(Malformed.class);
      }
    }
  }

  /** Also checks that the bytes on either side of the output stay as they were. */
  private static byte[] decompress(byte[] stored, int size) {
    byte[] into = new byte[GUARD + size + GUARD];
    Codecs.decompress(CompressionCodec.SNAPPY, ByteCursor.copyOf(stored), into, GUARD, size);
    assertThat(Arrays.copyOf(into, GUARD)).containsOnly(0);
    assertThat(Arrays.copyOfRange(into, GUARD + size, into.length)).containsOnly(0);
    return Arrays.copyOfRange(into, GUARD, GUARD + size);
  }

  /** Noise and repeats, of every length and from every distance. */
  private static byte[] repetitive(Random random, int size) {
    byte[] bytes = new byte[size];
    for (int at = 0; at < size; ) {
      int end = Math.min(size, at + 1 + random.nextInt(1 << random.nextInt(9)));
      int distance =
          random.nextBoolean() ? 0 : Math.min(at, 1 + random.nextInt(1 << random.nextInt(17)));
      for (; at < end; at++) {
        bytes[at] = distance == 0 ? (byte) random.nextInt() : bytes[at - distance];
      }
    }
    return bytes;
  }
}
