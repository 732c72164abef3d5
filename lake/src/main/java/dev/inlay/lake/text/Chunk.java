package dev.inlay.lake.text;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.cache.BufferPool;

/**
 * Whole records. Text may be read where it lies, and is copied if it is to be kept.
 *
 * @param bytes end in a line break at {@code length - 1}, even if the file does not, with room
 *     after it to load a word
 * @param offset of the first byte in the text
 */
public record Chunk(Text text, byte[] bytes, int length, long offset, QueryContext context) {
  /** The start of a message about a position in the chunk, as in "a.csv, line 7". */
  public String place(int position) {
    return text.place(offset + position, context);
  }

  /** Lets the bytes be used again. */
  public void release() {
    BufferPool.give(bytes);
  }
}
