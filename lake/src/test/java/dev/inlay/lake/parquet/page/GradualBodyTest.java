package dev.inlay.lake.parquet.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import io.airlift.compress.snappy.SnappyCompressor;
import java.util.Arrays;
import java.util.Random;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;

class GradualBodyTest {
  private static final int SIZE = 600_000;

  private final byte[] page = new byte[SIZE];
  private final byte[] into = new byte[2 * SIZE];

  GradualBodyTest() {
    Random random = new Random(6);
    for (int i = 0; i < SIZE; i++) {
      page[i] = (byte) (1 + random.nextInt(9));
    }
  }

  @Test
  void decompressesOnlyAsFarAsItIsAsked() {
    try (GradualBody body = begin(Zstd.compress(page), SIZE)) {
      int ready = body.uncover(100_000);
      assertThat(ready).isBetween(100_000, 200_000);
      assertThat(Arrays.mismatch(into, page)).isEqualTo(ready);

      assertThat(body.uncover(Long.MAX_VALUE / 2)).isEqualTo(SIZE);
      assertThat(Arrays.mismatch(into, page)).isEqualTo(SIZE);
    }
  }

  @Test
  void doesTheSameForSnappy() {
    byte[] stored = new byte[2 * SIZE];
    int length = new SnappyCompressor().compress(page, 0, SIZE, stored, 0, stored.length);
    GradualBody.Decompression whole =
        SnappyCodec.begin(new ByteCursor(stored, 0, length), into, 0, SIZE);

    assertThat(whole.fillTo(100_000))
        .isBetween(100_000, 200_000)
        .isLessThanOrEqualTo(Arrays.mismatch(into, page));
    assertThat(whole.fillTo(SIZE)).isEqualTo(SIZE).isEqualTo(Arrays.mismatch(into, page));
  }

  @Test
  void reportsDamageAsTheOrdinaryWayDoes() {
    byte[] stored = Zstd.compress(page);
    assertRefused(Arrays.copyOf(stored, stored.length / 2), SIZE, "not valid ZSTD data");
    assertRefused(stored, SIZE - 1, "not valid ZSTD data");
    assertRefused(stored, SIZE + 1, "declared size");
  }

  @Test
  void leavesAFrameWithAChecksumToBeVerifiedWhole() {
    try (ZstdCompressCtx context = new ZstdCompressCtx().setChecksum(true)) {
      assertThat(ZstdCodec.begin(ByteCursor.copyOf(context.compress(page)), into, 0, SIZE))
          .isNull();
    }
  }

  private void assertRefused(byte[] stored, int size, String reason) {
    try (GradualBody body = begin(stored, size)) {
      assertThatThrownBy(() -> body.uncover(size))
          .isInstanceOf(Malformed.class)
          .hasMessageContaining(reason);
    }
  }

  private GradualBody begin(byte[] stored, int size) {
    ByteCursor input = ByteCursor.copyOf(stored);
    return new GradualBody(
        CompressionCodec.ZSTD, input, ZstdCodec.begin(input, into, 0, size), into, 0, size);
  }
}
