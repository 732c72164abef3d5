package dev.inlay.lake.text;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.bytes.XxHash64;
import dev.inlay.lake.fetch.StoredInput;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.Segment;
import dev.inlay.lake.format.Segments;
import dev.inlay.lake.format.StreamedContents;
import dev.inlay.lake.schema.Typing;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A text file, with what its sample showed.
 *
 * @param sortedBy the column by which the user says that its records are sorted, if any
 */
public record TextContents(Text text, Syntax syntax, long estimatedRows, @Nullable String sortedBy)
    implements StreamedContents {
  /**
   * A compressed file up to this size is left to one thread, so that several files are decompressed
   * at once. A larger one is decompressed as it is cut, and parsed by all.
   */
  private static final long SMALL_COMPRESSED_BYTES = 8 << 20;

  /** A chunk, the places of its values, and the values. */
  static final int MEMORY_PER_BYTE = 3;

  @Override
  public List<Field> fields() {
    return syntax.fields();
  }

  @Override
  public Typing typing() {
    return syntax.typing();
  }

  @Override
  public @Nullable String placeOf(String column, QueryContext context) {
    Long offset = syntax.firstValues().get(column);
    return offset == null ? null : text.place(offset, context);
  }

  @Override
  public long footerHash() {
    byte[] spelled = Bytes.utf8(syntax.start() + " " + syntax.fingerprint()).array();
    return XxHash64.hash(spelled, 0, spelled.length);
  }

  @Override
  public TextContents readAs(List<Field> table) {
    List<Field> adopted = typing().adopt(fields(), table);
    return adopted.equals(fields())
        ? this
        : new TextContents(text, syntax.withFields(adopted), estimatedRows, sortedBy);
  }

  @Override
  public Segments segments(List<FileColumn> wanted, QueryContext context) {
    return segments(
        new ByteRange(0, text.file().size()), chunk -> syntax.parse(chunk, wanted), context);
  }

  /** Those of a range of whole records. Unless the text is addressable, it is all of the file. */
  public Segments segments(ByteRange range, Function<Chunk, Records> parser, QueryContext context) {
    long small =
        text.compression() == Compression.NONE
            ? Math.max(Chunks.CHUNK_BYTES, text.file().storage().roundTripBytes())
            : SMALL_COMPRESSED_BYTES;
    if (range.length() <= small) {
      return Segments.of(List.of(new Uncut(this, range, parser)));
    }
    Chunks chunks = chunks(StoredInput.of(text.file(), range, context), range, context);
    return new Segments() {
      @Override
      public @Nullable Segment next() {
        Chunk chunk = chunks.next();
        return chunk == null ? null : new Cut(chunk, syntax, parser);
      }

      @Override
      public void close() {
        chunks.close();
      }
    };
  }

  /** The records of all of the text. */
  public Chunks chunks(TextInput input, QueryContext context) {
    return new Chunks(text, input, 0, syntax.start(), syntax, context);
  }

  private Chunks chunks(StoredInput stored, ByteRange range, QueryContext context) {
    long start = Math.max(range.start(), syntax.start());
    return new Chunks(text, text.open(stored), range.start(), start, syntax, context);
  }

  /** A range that the thread which parses it also reads. */
  private record Uncut(TextContents file, ByteRange range, Function<Chunk, Records> parser)
      implements Segment {
    @Override
    public long estimatedRows() {
      return file.estimatedRows() * range.length() / Math.max(1, file.text().file().size());
    }

    @Override
    public long memory() {
      return MEMORY_PER_BYTE
          * Math.min(Chunks.CHUNK_BYTES, (estimatedRows() + 1) * file.syntax().recordBytes());
    }

    @Override
    public List<ByteRange> unreadBytes() {
      return List.of(range);
    }

    @Override
    public Cursor open(RangeReader input, QueryContext context) {
      Chunks chunks = file.chunks(new StoredInput(input, range), range, context);
      return new Parsing(chunks::next, chunks::close, parser);
    }
  }

  private record Cut(Chunk chunk, Syntax syntax, Function<Chunk, Records> parser)
      implements Segment {
    @Override
    public long estimatedRows() {
      return chunk.length() / syntax.recordBytes() + 1L;
    }

    @Override
    public long memory() {
      return (long) MEMORY_PER_BYTE * chunk.length();
    }

    @Override
    public long heldBytes() {
      return chunk.length();
    }

    @Override
    public Cursor open(RangeReader input, QueryContext context) {
      return Parsing.of(chunk, parser);
    }
  }
}
