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
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A text file, with what its sample showed. */
public record TextContents(Text text, Syntax syntax, long estimatedRows)
    implements StreamedContents {
  /**
   * A compressed file up to this size is left to one thread, so that several files are decompressed
   * at once. A larger one is decompressed as it is cut, and parsed by all.
   */
  private static final long SMALL_COMPRESSED_BYTES = 8 << 20;

  /** A chunk, the places of its values, and the values. */
  private static final int MEMORY_PER_BYTE = 3;

  @Override
  public List<Field> fields() {
    return syntax.fields();
  }

  @Override
  public Typing typing() {
    return syntax.typing();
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
        : new TextContents(text, syntax.withFields(adopted), estimatedRows);
  }

  @Override
  public Segments segments(List<FileColumn> wanted, QueryContext context) {
    long small =
        text.compression() == Compression.NONE
            ? Math.max(Chunks.CHUNK_BYTES, text.file().storage().roundTripBytes())
            : SMALL_COMPRESSED_BYTES;
    if (text.file().size() <= small) {
      return Segments.of(List.of(new Whole(this, wanted)));
    }
    Chunks chunks = chunks(text.open(context), context);
    return new Segments() {
      @Override
      public @Nullable Segment next() {
        Chunk chunk = chunks.next();
        return chunk == null ? null : new Cut(chunk, syntax, wanted);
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

  /** A file that the thread which parses it also reads. */
  private record Whole(TextContents file, List<FileColumn> wanted) implements Segment {
    @Override
    public long estimatedRows() {
      return file.estimatedRows();
    }

    @Override
    public long memory() {
      return MEMORY_PER_BYTE
          * Math.min(Chunks.CHUNK_BYTES, (file.estimatedRows() + 1) * file.syntax().recordBytes());
    }

    @Override
    public List<ByteRange> unreadBytes() {
      return List.of(new ByteRange(0, file.text().file().size()));
    }

    @Override
    public Cursor open(RangeReader input, QueryContext context) {
      Chunks chunks =
          file.chunks(file.text().open(new StoredInput(input, unreadBytes().get(0))), context);
      return new Parsing(chunks::next, chunks::close, file.syntax(), wanted);
    }
  }

  private record Cut(Chunk chunk, Syntax syntax, List<FileColumn> wanted) implements Segment {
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
      Queue<Chunk> only = new ArrayDeque<>(List.of(chunk));
      return new Parsing(only::poll, () -> {}, syntax, wanted);
    }
  }
}
