package dev.inlay.lake.parquet.page;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.util.Native;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** Zstandard through its native library, or in Java where that cannot load. */
final class ZstdCodec {
  private static final boolean NATIVE = loadNative();

  /** Contexts are pooled, since one kept by a caller's thread would outlive the driver. */
  private static final Queue<ZstdDecompressCtx> IDLE =
      new ArrayBlockingQueue<>(2 * Runtime.getRuntime().availableProcessors());

  private ZstdCodec() {}

  static int decompress(byte[] data, int from, int length, byte[] into, int at, int size) {
    if (!NATIVE) {
      return new ZstdDecompressor().decompress(data, from, length, into, at, size);
    }
    ZstdDecompressCtx idle = IDLE.poll();
    ZstdDecompressCtx context = idle == null ? new ZstdDecompressCtx() : idle;
    try {
      return context.decompressByteArray(into, at, size, data, from, length);
    } finally {
      if (!IDLE.offer(context)) {
        context.close();
      }
    }
  }

  private static boolean loadNative() {
    try {
      Native.load();
      return true;
    } catch (LinkageError e) {
      return false;
    }
  }
}
