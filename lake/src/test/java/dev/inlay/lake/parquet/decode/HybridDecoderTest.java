package dev.inlay.lake.parquet.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HybridDecoderTest {
  @Test
  void unpacksEveryWidthFromEveryAlignment() {
    Random random = new Random(5);
    for (int width = 1; width <= Integer.SIZE; width++) {
      int[] values = new int[200];
      BitSet bits = new BitSet();
      for (int i = 0; i < values.length; i++) {
        values[i] = random.nextInt() >>> (Integer.SIZE - width);
        for (int bit = 0; bit < width; bit++) {
          bits.set(i * width + bit, (values[i] >>> bit & 1) == 1);
        }
      }
      byte[] packed = Arrays.copyOf(bits.toByteArray(), values.length * width / Byte.SIZE);
      for (int skipped = 0; skipped < 17; skipped++) {
        HybridDecoder decoder = HybridDecoder.packed(ByteCursor.copyOf(packed), width);
        decoder.skip(skipped);
        assertThat(read(decoder, 150))
            .as("width %d", width)
            .containsExactly(Arrays.copyOfRange(values, skipped, skipped + 150));
      }
    }
  }

  @Test
  void readsTheRetiredBitOrder() {
    ByteCursor zeroToSeven = ByteCursor.copyOf(new byte[] {0b00000101, 0b00111001, 0b01110111});
    assertThat(read(HybridDecoder.legacyPacked(zeroToSeven, 3, 8), 8))
        .containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
  }

  @Test
  void countsAcrossRunsWhileSkipping() {
    byte[] fiveOnesThenOneGroup = {5 << 1, 1, 1 << 1 | 1, 0b01100101};
    HybridDecoder decoder = new HybridDecoder(ByteCursor.copyOf(fiveOnesThenOneGroup), 1);
    assertThat(decoder.skipIfAll(1, 6)).isFalse();
    assertThat(decoder.skipIfAll(1, 2)).isTrue();
    assertThat(decoder.skipCounting(1, 6)).isEqualTo(5);
    assertThat(read(decoder, 5)).containsExactly(0, 0, 1, 1, 0);
  }

  @Test
  void refusesToReadPastTheRuns() {
    HybridDecoder decoder = new HybridDecoder(ByteCursor.copyOf(new byte[] {2 << 1, 1}), 1);
    assertThatThrownBy(() -> read(decoder, 3)).isInstanceOf(Malformed.class);
  }

  private static int[] read(HybridDecoder decoder, int count) {
    int[] values = new int[count];
    decoder.read(values, 0, count);
    return values;
  }
}
