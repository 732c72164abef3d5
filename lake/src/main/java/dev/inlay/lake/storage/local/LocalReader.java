package dev.inlay.lake.storage.local;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Reads a local file. An interrupt closes a channel, so no two readers share one. */
final class LocalReader implements RangeReader {
  /** The JDK reads through a direct buffer of the size asked for, and each thread keeps it. */
  private static final int MAX_PIECE = 256 * 1024;

  private final StoredFile file;
  private final Counters counters;
  private final Path path;
  private final FileChannel channel;

  LocalReader(StoredFile file, Counters counters) {
    this.file = file;
    this.counters = counters;
    this.path = LocalPaths.path(file.path());
    try {
      // A pipe may have taken the file's name, and opening that would block.
      if (!Files.readAttributes(path, BasicFileAttributes.class).isRegularFile()) {
        throw changed();
      }
      this.channel = FileChannel.open(path);
    } catch (IOException e) {
      throw LocalStorage.failure(file.path(), e);
    }
  }

  @Override
  public void read(long position, byte[] into, int at, int length) {
    file.checkRange(position, length);
    counters.add(Counter.REQUESTS, 1);
    counters.add(Counter.BYTES_READ, length);
    try {
      // The version is checked afterwards, which also catches a write in the middle of the read.
      if (!fill(position, into, at, length) || !FileStatus.of(path).shows(file)) {
        throw changed();
      }
    } catch (IOException e) {
      throw LocalStorage.failure(file.path(), e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw LocalStorage.failure(file.path(), e);
    }
  }

  private boolean fill(long position, byte[] into, int at, int length) throws IOException {
    int done = 0;
    while (done < length) {
      ByteBuffer piece = ByteBuffer.wrap(into, at + done, Math.min(length - done, MAX_PIECE));
      int count = channel.read(piece, position + done);
      if (count < 0) {
        return false;
      }
      done += count;
    }
    return true;
  }

  private InlayException changed() {
    return new InlayException(
        ErrorCode.FILE_CHANGED, file.path() + " changed while it was being read");
  }
}
