package dev.inlay.lake.write;

import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Upload;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Ends small uploads while the next are written. Each waits for a sync or a round trip, which with
 * thousands of partitions would be most of the time.
 */
final class EndingUploads implements AutoCloseable {
  private static final int AT_ONCE = 16;

  /** A larger upload may hold much memory until it ends, and its wait matters little. */
  private static final long MAX_BYTES = 1 << 20;

  private final Queue<Background<Boolean>> ending = new ArrayDeque<>();

  /** The same upload, except that it is sure to have ended only after {@link #await}. */
  Upload deferring(Upload upload) {
    return new Upload() {
      private long bytes;
      private boolean handedOver;

      @Override
      public void write(byte[] content, int at, int length) {
        upload.write(content, at, length);
        bytes += length;
      }

      @Override
      public boolean finish() {
        if (bytes > MAX_BYTES) {
          return upload.finish();
        }
        awaitAllBut(AT_ONCE - 1);
        ending.add(Background.request(() -> end(upload)));
        handedOver = true;
        return true;
      }

      @Override
      public void close() {
        if (!handedOver) {
          upload.close();
        }
      }
    };
  }

  /** Fails if any upload did. */
  void await() {
    awaitAllBut(0);
  }

  /** Waits for what is still under way, so that no file appears after the clearing up. */
  @Override
  public void close() {
    if (!ending.isEmpty()) {
      Background.runUninterrupted(() -> ending.forEach(Background::finish));
    }
  }

  private void awaitAllBut(int count) {
    while (ending.size() > count) {
      // It stays until it has ended, since an interrupt ends only the wait.
      ending.element().await();
      ending.remove();
    }
  }

  private static boolean end(Upload upload) {
    try (upload) {
      return upload.finish();
    }
  }
}
