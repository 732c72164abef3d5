package dev.inlay.lake.text;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.cache.BufferPool;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cuts text into chunks of whole records. */
public final class Chunks implements AutoCloseable {
  /** Small enough to be parsed and converted within a processor's cache. */
  static final int CHUNK_BYTES = 512 << 10;

  private final Text text;
  private final TextInput input;
  private final Cutter cutter;
  private final int chunkBytes;
  private final QueryContext context;
  private long toSkip;
  private long offset;
  private byte[] carried = {};
  private boolean ended;

  /** Knows where records end. */
  public interface Cutter {
    /**
     * The end of the last whole record in bytes that start with a record, or 0 if there is none.
     */
    int cut(byte[] bytes, int length);
  }

  /**
   * @param input stands at the offset {@code at}, and is closed with this
   * @param start the offset of the first record
   */
  public Chunks(
      Text text, TextInput input, long at, long start, Cutter cutter, QueryContext context) {
    this.text = text;
    this.input = input;
    this.toSkip = start - at;
    this.offset = start;
    this.cutter = cutter;
    this.context = context;
    this.chunkBytes =
        text.isAddressable() ? (int) Math.min(CHUNK_BYTES, text.file().size() + 1) : CHUNK_BYTES;
  }

  /** The next chunk, which the caller may release, or null at the end. */
  public @Nullable Chunk next() {
    if (ended) {
      return null;
    }
    int size = Math.max(chunkBytes, 2 * carried.length);
    byte[] bytes = BufferPool.take(size + 1);
    for (; toSkip > 0; toSkip -= size) {
      input.read(bytes, 0, (int) Math.min(toSkip, size));
    }
    int filled = carried.length;
    System.arraycopy(carried, 0, bytes, 0, filled);
    while (true) {
      context.cancellation().check();
      filled += input.read(bytes, filled, size - filled);
      if (filled < size) {
        return last(bytes, filled);
      }
      int end = cutter.cut(bytes, filled);
      if (end > 0) {
        carried = Arrays.copyOfRange(bytes, end, filled);
        offset += end;
        return new Chunk(text, bytes, end, offset - end, context);
      }
      requireRoom(size, () -> "The record at " + text.place(offset, context), context);
      size = (int) Math.min(2L * size, Limit.LINE_LENGTH.most());
      bytes = Arrays.copyOf(bytes, size + 1 + BufferPool.SLACK);
    }
  }

  private @Nullable Chunk last(byte[] bytes, int length) {
    ended = true;
    if (length == 0) {
      BufferPool.give(bytes);
      return null;
    }
    bytes[length] = '\n';
    return new Chunk(text, bytes, bytes[length - 1] == '\n' ? length : length + 1, offset, context);
  }

  /** Fails unless a record that has not ended within so many bytes may have twice as many. */
  static void requireRoom(int bytes, Supplier<String> record, QueryContext context) {
    if (bytes >= Limit.LINE_LENGTH.most()) {
      throw Limit.LINE_LENGTH.exceededBy(record.get());
    }
    if (bytes > CHUNK_BYTES && 3L * bytes > context.memory().share()) {
      throw new InlayException(
          ErrorCode.OUT_OF_MEMORY,
          "%s has not ended after %s bytes, and memory_limit has no room for more. Is a quote not closed?"
              .formatted(record.get(), bytes));
    }
  }

  @Override
  public void close() {
    input.close();
  }
}
