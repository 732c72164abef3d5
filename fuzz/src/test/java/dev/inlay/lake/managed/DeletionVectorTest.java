package dev.inlay.lake.managed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.lake.bytes.Malformed;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

class DeletionVectorTest {
  private static final int BLOCK = 1 << 16;

  @Test
  void readsEachMixOfContainersThatTheLibraryWrites() {
    Random random = new Random(1);
    for (int round = 0; round < 60; round++) {
      RoaringBitmap rows = new RoaringBitmap();
      for (int block = 0; block < round % 10; block++) {
        int base = block * BLOCK;
        switch (random.nextInt(5)) {
          case 0 -> random.ints(20, base, base + BLOCK).forEach(rows::add);
          case 1 -> random.ints(9000, base, base + BLOCK).forEach(rows::add);
          // Either side of the size at which an array becomes a bitmap.
          case 2 -> IntStream.range(0, 4096 + round % 2).forEach(i -> rows.add(base + 3 * i));
          case 3 -> rows.add((long) base + random.nextInt(2) * 777, (long) base + BLOCK);
          default -> {}
        }
      }
      BitSet read = parse(VectorFuzzer.serialize(rows), rows.getCardinality());
      assertThat(Arrays.equals(read.stream().toArray(), rows.toArray())).as("" + round).isTrue();
    }
  }

  @Test
  void refusesEveryCutAndAWrongCount() {
    ByteBuffer whole = VectorFuzzer.serialize(RoaringBitmap.bitmapOf(1, 2, 70_000));
    for (int length = 0; length < whole.limit(); length++) {
      ByteBuffer cut = whole.slice(0, length);
      assertThatThrownBy(() -> parse(cut, 3)).isInstanceOf(Malformed.class);
    }
    assertThatThrownBy(() -> parse(whole, 4)).hasMessageContaining("another number of rows");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, Integer.MAX_VALUE, -1})
  void refusesARowPastTheFileInAnyBucket(int bucket) {
    ByteBuffer last = VectorFuzzer.serialize(RoaringBitmap.bitmapOf(-1)).putInt(12, bucket);
    assertThatThrownBy(() -> parse(last, 1)).hasMessageContaining("rows that the file has not");
  }

  private static BitSet parse(ByteBuffer bytes, long count) {
    return DeletionVector.parse(bytes, count, VectorFuzzer.ROWS);
  }
}
