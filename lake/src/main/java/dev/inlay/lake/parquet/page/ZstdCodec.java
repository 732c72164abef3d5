package dev.inlay.lake.parquet.page;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.zstd.NativeZstd;
import dev.inlay.lake.zstd.ZstdContext;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Zstandard through its native library, or in Java where that cannot load. */
public final class ZstdCodec {
  private static final ZstdContext.@Nullable Factory NATIVE = NativeZstd.shared();

  /** In the byte that follows a frame's magic number. */
  private static final int CHECKSUM_FLAG = 4;

  /** Contexts are pooled, since one kept by a caller's thread would outlive the driver. */
  private static final Queue<ZstdContext> IDLE =
      new ArrayBlockingQueue<>(16 + 2 * Runtime.getRuntime().availableProcessors());

  private ZstdCodec() {}

  /** Returns the number of bytes produced. In Java, every level is level 3. */
  public static int compress(byte[] data, int length, byte[] into, int at, int level) {
    if (NATIVE == null) {
      return new ZstdCompressor().compress(data, 0, length, into, at, into.length - at);
    }
    ZstdContext context = takeContext(NATIVE);
    try {
      return context.compress(data, length, into, at, level);
    } finally {
      giveBack(context);
    }
  }

  public static int decompress(byte[] data, int from, int length, byte[] into, int at, int size) {
    if (NATIVE == null) {
      return new ZstdDecompressor().decompress(data, from, length, into, at, size);
    }
    ZstdContext context = takeContext(NATIVE);
    try {
      return context.decompress(data, from, length, into, at, size);
    } finally {
      giveBack(context);
    }
  }

  /** Null if the frame has a checksum, which can only be verified at its end. */
  static GradualBody.@Nullable Decompression begin(
      ByteCursor stored, byte[] into, int at, int size) {
    if (NATIVE == null
        || stored.remaining() <= Integer.BYTES
        || (stored.data()[stored.position() + Integer.BYTES] & CHECKSUM_FLAG) != 0) {
      return null;
    }
    return new Streaming(
        takeContext(NATIVE),
        ByteBuffer.wrap(stored.data(), stored.position(), stored.remaining()),
        ByteBuffer.wrap(into, at, size),
        at + size);
  }

  private record Streaming(ZstdContext context, ByteBuffer input, ByteBuffer output, int end)
      implements GradualBody.Decompression {
    @Override
    public int fillTo(int position) {
      try {
        boolean finished = context.decompressStep(input, output.limit(position));
        return output.hasRemaining() || finished != (position == end) ? -1 : position;
      } catch (RuntimeException e) {
        return -1;
      }
    }

    @Override
    public void close() {
      context.reset();
      giveBack(context);
    }
  }

  private static ZstdContext takeContext(ZstdContext.Factory factory) {
    ZstdContext idle = IDLE.poll();
    return idle == null ? factory.create() : idle;
  }

  private static void giveBack(ZstdContext context) {
    if (!IDLE.offer(context)) {
      context.close();
    }
  }
}
