package dev.inlay.lake.text;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.vector.BytesBuilder;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import dev.inlay.lake.cache.BufferPool;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * Whole records. Text may be read where it lies, and is copied if it is to be kept.
 *
 * @param bytes end in a line break at {@code length - 1}, even if the file does not, with room
 *     after it to load a word
 * @param offsets gives the offset in the text of each position in the bytes
 */
public record Chunk(
    Text text, byte[] bytes, int length, IntToLongFunction offsets, QueryContext context) {
  /** Records that follow each other in the text, from an offset on. */
  public Chunk(Text text, byte[] bytes, int length, long offset, QueryContext context) {
    this(text, bytes, length, position -> offset + position, context);
  }

  /** That of the first byte in the text. */
  public long offset() {
    return offsetOf(0);
  }

  public long offsetOf(int position) {
    return offsets.applyAsLong(position);
  }

  /** The start of a message about a position in the chunk, as in "a.csv, line 7". */
  public String place(int position) {
    return text.place(offsetOf(position), context);
  }

  /** The same values, with a copy of any text that still lies in the chunk. */
  public Vector keep(Vector borrowed) {
    if (borrowed instanceof ListVector lists) {
      return new ListVector(lists.offsets(), keep(lists.elements()), lists.nulls(), lists.size());
    }
    if (borrowed instanceof StructVector structs) {
      List<Vector> fields = structs.fields().stream().map(this::keep).toList();
      return new StructVector(fields, structs.nulls(), structs.size());
    }
    if (borrowed instanceof BytesVector texts && texts.data() == bytes) {
      VectorBuilder copy = new BytesBuilder();
      copy.reserve(List.of(texts));
      copy.appendAll(texts);
      return copy.build();
    }
    return borrowed;
  }

  /** Lets the bytes be used again. */
  public void release() {
    BufferPool.give(bytes);
  }
}
