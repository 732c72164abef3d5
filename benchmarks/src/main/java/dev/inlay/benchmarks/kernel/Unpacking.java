package dev.inlay.benchmarks.kernel;

import dev.inlay.engine.vector.Batch;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.cache.BufferPool;
import dev.inlay.lake.parquet.decode.HybridDecoder;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Bit-packed dictionary ids into an array. */
@State(Scope.Thread)
public class Unpacking {
  @Param({"1", "4", "12", "20"})
  public int bits;

  private final int[] ids = new int[Batch.MAX_ROWS];
  private byte[] packed = {};

  @Setup
  public void pack() {
    packed = new byte[RandomColumn.VALUES / Byte.SIZE * bits + BufferPool.SLACK];
    new Random(1).nextBytes(packed);
  }

  @Benchmark
  public int[] unpack() {
    HybridDecoder decoder =
        HybridDecoder.packed(new ByteCursor(packed, 0, packed.length - BufferPool.SLACK), bits);
    for (int done = 0; done < RandomColumn.VALUES; done += ids.length) {
      decoder.read(ids, 0, ids.length);
    }
    return ids;
  }
}
