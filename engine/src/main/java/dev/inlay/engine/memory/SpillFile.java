package dev.inlay.engine.memory;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.vector.Batch;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Batches that did not fit in memory. Any thread may write and read. The file goes when it is
 * closed, and on Unix has no name even before, so that a crash leaves nothing either.
 */
public final class SpillFile implements AutoCloseable {
  /** Moves bytes to or from a position of a file, and returns how many. */
  interface Transfer {
    int apply(FileChannel channel, ByteBuffer piece, long position) throws IOException;
  }

  static final Transfer WRITE = FileChannel::write;

  /** The JDK copies through a direct buffer of the size asked for, and each thread keeps it. */
  private static final int MAX_PIECE = 256 << 10;

  private final Path folder;
  private final Transfer writer;
  private final LongConsumer onWrite;
  private final AtomicLong length = new AtomicLong();
  private @Nullable FileChannel channel;
  private volatile boolean closed;

  SpillFile(Path folder, Transfer writer, LongConsumer onWrite) {
    this.writer = writer;
    this.folder = folder;
    this.onWrite = onWrite;
  }

  /** Writes batches side by side. Returns where each starts, and then where the last ends. */
  public long[] write(List<Batch> batches) {
    return write(batches, 0);
  }

  /** The same, given about how many bytes they hold. */
  public long[] write(List<Batch> batches, long expectedBytes) {
    int[] ends = new int[batches.size()];
    ByteBuffer bytes = new BatchCodec(expectedBytes).write(batches, ends);
    long start = length.getAndAdd(bytes.limit());
    transfer(bytes, start, writer);
    onWrite.accept(bytes.limit());
    return LongStream.concat(LongStream.of(0), Arrays.stream(ends).asLongStream())
        .map(offset -> start + offset)
        .toArray();
  }

  /** The batches between two of the positions that one call of {@link #write} returned. */
  public List<Batch> read(long from, long to) {
    ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(to - from));
    transfer(bytes, from, FileChannel::read);
    List<Batch> batches = new ArrayList<>();
    while (bytes.hasRemaining()) {
      batches.add(BatchCodec.read(bytes));
    }
    return batches;
  }

  boolean isClosed() {
    return closed;
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void transfer(ByteBuffer bytes, long position, Transfer transfer) {
    try {
      FileChannel open = open();
      for (int done = 0; done < bytes.limit(); ) {
        int count =
            transfer.apply(
                open,
                bytes.slice(done, Math.min(MAX_PIECE, bytes.limit() - done)),
                position + done);
        if (count < 0) {
          throw new EOFException("a temporary file was cut short");
        }
        done += count;
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private synchronized FileChannel open() throws IOException {
    if (closed) {
      throw new ClosedChannelException();
    }
    if (channel == null) {
      Path file =
          Files.createTempFile(
              Files.isDirectory(folder) ? folder : Files.createDirectories(folder),
              "inlay-",
              ".spill");
      try {
        channel =
            FileChannel.open(
                file,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      } catch (IOException e) {
        Files.deleteIfExists(file);
        throw e;
      }
    }
    return channel;
  }

  private InlayException failure(IOException cause) {
    // One thread's interrupt closes the channel for the others too.
    if (cause instanceof ClosedChannelException && !closed) {
      return new InlayException(
          ErrorCode.CANCELLED, "The statement's thread was interrupted", cause);
    }
    return new InlayException(
        ErrorCode.IO,
        "The statement needs more than memory_limit, and cannot spill to "
            + folder
            + " ("
            + reason(cause)
            + "). Make room there, or set temp_dir",
        cause);
  }

  /** Some exceptions give only a path for a message. */
  private static String reason(IOException cause) {
    if (cause instanceof AccessDeniedException) {
      return "no permission";
    }
    if (cause instanceof FileAlreadyExistsException inTheWay) {
      return inTheWay.getFile() + " is not a folder";
    }
    return Objects.requireNonNullElse(cause.getMessage(), "the file is closed");
  }
}
