package dev.inlay.lake.parquet.column;

import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.cache.BufferPool;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.parquet.metadata.Chunk;
import dev.inlay.lake.parquet.page.PageStream;
import dev.inlay.lake.storage.StoredFile;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/**
 * One reader's hold on its chunk's dictionary. New memory for a large text dictionary can cost more
 * than its decompression, so a read of a few rows borrows a pooled buffer and copies their values
 * out. The dictionary is kept, and cached, once many rows use it or reading it has cost enough.
 */
final class ChunkDictionary implements AutoCloseable {
  private static final int MIN_BORROWED_BYTES = 512 << 10;

  private static final int MAX_COPIED_VALUES = 256;

  /** A dictionary earns its memory once the bytes fetched for it are this many times its size. */
  private static final long SIZES_WORTH_KEEPING = 4;

  private final StoredFile file;
  private final Chunk chunk;
  private final PageStream pages;
  private final Allowance memory;
  private @Nullable Dictionary dictionary;

  /** The pooled buffer that the dictionary's text lies in, until it is kept. */
  private byte @Nullable [] borrowed;

  private int copied;

  /** The stored bytes that have been read for a dictionary without keeping it. */
  private record Spent(long bytes) implements FileCache.Part {
    @Override
    public long retainedBytes() {
      return 0;
    }
  }

  ChunkDictionary(StoredFile file, Chunk chunk, PageStream pages, Allowance memory) {
    this.memory = memory;
    this.file = file;
    this.chunk = chunk;
    this.pages = pages;
  }

  /** {@code sparse} says that only a few rows are being read. */
  Dictionary get(boolean sparse) {
    if (dictionary == null) {
      Dictionary cached = FileCache.find(file, Dictionary.class, chunk.start());
      dictionary = cached == null ? read(sparse) : cached;
    }
    return dictionary;
  }

  /** Makes ids into this dictionary safe to use after the reader has closed. */
  Vector keep(DictionaryVector coded) {
    if (borrowed == null) {
      return coded;
    }
    copied += coded.size();
    if (copied <= MAX_COPIED_VALUES) {
      VectorBuilder values = VectorBuilder.of(chunk.leaf().type());
      values.appendAll(coded);
      return values.build();
    }
    borrowed = null;
    FileCache.put(file, chunk.start(), get(false));
    return coded;
  }

  private Dictionary read(boolean sparse) {
    // Data pages are read before their values are, so the stream is free to go back and return.
    long resume = pages.position();
    pages.seek(chunk.start());
    PageHeader header = pages.next();
    int size = header.getUncompressed_page_size();
    memory.grow(0, Dictionary.weigh(header, chunk.leaf()), "a dictionary");
    boolean borrows = sparse && size >= MIN_BORROWED_BYTES && !hasEarnedMemory(header);
    byte[] buffer = borrows ? BufferPool.take(size) : new byte[size + BufferPool.SLACK];
    Dictionary read = Dictionary.read(pages, header, buffer, chunk.leaf());
    pages.seek(resume);
    if (borrows && read.values() instanceof BytesVector text && text.data() == buffer) {
      borrowed = buffer;
      return read;
    }
    if (borrows) {
      BufferPool.give(buffer);
    }
    FileCache.put(file, chunk.start(), read);
    return read;
  }

  /** Counts from zero again after a dictionary is kept, so that a full cache is not churned. */
  private boolean hasEarnedMemory(PageHeader header) {
    Spent earlier = FileCache.find(file, Spent.class, chunk.start());
    long spent = header.getCompressed_page_size() + (earlier == null ? 0 : earlier.bytes());
    boolean earned = spent >= SIZES_WORTH_KEEPING * header.getUncompressed_page_size();
    FileCache.put(file, chunk.start(), new Spent(earned ? 0 : spent));
    return earned;
  }

  @Override
  public void close() {
    if (borrowed != null) {
      BufferPool.give(borrowed);
      borrowed = null;
      dictionary = null;
    }
  }
}
