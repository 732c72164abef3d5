package dev.inlay.lake.parquet.column;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.cache.BufferPool;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.parquet.decode.Decoders;
import dev.inlay.lake.parquet.decode.DeltaBytesDecoder;
import dev.inlay.lake.parquet.decode.DictionaryDecoder;
import dev.inlay.lake.parquet.decode.ValueDecoder;
import dev.inlay.lake.parquet.metadata.Chunk;
import dev.inlay.lake.parquet.metadata.PageIndex;
import dev.inlay.lake.parquet.page.GradualBody;
import dev.inlay.lake.parquet.schema.Node;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * A position among the data pages of one chunk, with the levels and the values of the page there. A
 * page is read only when one of those is asked for, and the dictionary only when a value needs it.
 */
public final class ChunkReader implements AutoCloseable {
  /** A batch with no more rows than this suggests that most of each page will not be needed. */
  private static final int FEW_ROWS = 16;

  private final Chunk chunk;
  private final PageCursor pages;
  private final ChunkDictionary dictionary;
  private final Allowance memory;
  private final Cancellation cancellation;
  private @Nullable PageHeader header;
  private @Nullable DataPage page;
  private @Nullable GradualBody gradual;
  private @Nullable ValueDecoder values;
  private @Nullable DeltaBytesDecoder chain;
  private byte[] buffer = {};
  private int largestPage;
  private boolean sparse;
  private int pagesDecoded;

  public ChunkReader(
      StoredFile file,
      RangeReader input,
      Chunk chunk,
      Allowance memory,
      Cancellation cancellation) {
    this.chunk = chunk;
    this.memory = memory;
    this.cancellation = cancellation;
    this.pages = new PageCursor(file, input, chunk, memory);
    this.dictionary = new ChunkDictionary(file, chunk, pages.stream(), memory);
  }

  public static boolean hasCachedDictionary(StoredFile file, Chunk chunk) {
    return FileCache.find(file, Dictionary.class, chunk.start()) != null;
  }

  public Chunk chunk() {
    return chunk;
  }

  Allowance memory() {
    return memory;
  }

  Cancellation cancellation() {
    return cancellation;
  }

  /** See {@link PageCursor#followsIndex}. */
  public boolean followsIndex() {
    return pages.followsIndex();
  }

  /** See {@link PageCursor#restartWithoutIndex}. */
  public void restartWithoutIndex() {
    leavePage();
    chain = null;
    pages.restartWithoutIndex();
  }

  /** See {@link PageIndex#discredit}. */
  public void discreditIndex() {
    pages.discreditIndex();
  }

  /** See {@link PageCursor#takeIndexDamage}. */
  public boolean takeIndexDamage() {
    return pages.takeIndexDamage();
  }

  /** Says how many rows of a batch are about to be read. */
  public void expect(int rows) {
    sparse = rows <= FEW_ROWS;
  }

  boolean hasNextPage() {
    return pages.hasNext();
  }

  /** Moves to the next data page, and returns its number of entries. */
  int nextPage() {
    leavePage();
    header = pages.next();
    return DataPage.entries(header);
  }

  long pageOffset() {
    return pages.pageOffset();
  }

  /** See {@link PageCursor#jumpTo}. */
  long jumpTo(long row) {
    return pages.jumpTo(row);
  }

  /** See {@link PageCursor#startsWithRow}. */
  void pageStartsWithRow(long row) {
    pages.startsWithRow(row);
  }

  /** See {@link PageCursor#agreesWithIndex}. */
  boolean agreesWithIndex(long endRow) {
    return pages.agreesWithIndex(endRow);
  }

  DataPage page() {
    if (page == null) {
      PageHeader current = requireNonNull(header);
      int size = current.getUncompressed_page_size();
      if (size > buffer.length - BufferPool.SLACK) {
        releaseBuffer();
        memory.grow(largestPage, size, "a page");
        largestPage = size;
        buffer = BufferPool.take(size);
      }
      if (sparse && DataPage.isPlain(current) && chunk.leaf().physical() != Type.BOOLEAN) {
        gradual = pages.stream().beginBody(current, buffer);
      } else {
        pages.stream().body(current, buffer);
      }
      page = DataPage.of(current, new ByteCursor(buffer, 0, size), chunk.leaf().levels(), gradual);
      pagesDecoded++;
    }
    return page;
  }

  /** The next values of the page. */
  Vector read(int count) {
    return count == 0 ? none() : finish(values().read(count));
  }

  /** Some of the next {@code span} values of the page. */
  Vector select(int span, int[] positions, int count) {
    if (count == 0) {
      skip(span);
      return none();
    }
    return finish(values().select(span, positions, count));
  }

  void skip(int count) {
    if (count > 0) {
      values().skip(count);
    }
  }

  /** Spreads values that this reader returned over the rows that are not NULL. */
  Vector spread(Vector dense, boolean[] nulls) {
    return blank(Vectors.spread(dense, nulls), nulls);
  }

  /** Makes the flagged rows NULL, in a vector that this reader has just made. */
  Vector blank(Vector vector, boolean[] nulls) {
    return vector instanceof DictionaryVector coded
        ? Vectors.blankIds(coded, nulls, dictionary().withNull())
        : Vectors.blank(vector, nulls);
  }

  /** Copies values out of a pooled buffer, if that is where they are. */
  Vector keep(Vector vector) {
    if (vector instanceof DictionaryVector coded) {
      // A number is as cheap to compute with as its id, so only text keeps ids beyond the filter.
      return coded.dictionary() instanceof BytesVector
          ? dictionary.keep(withOwnIds(coded))
          : coded.flatten();
    }
    return vector instanceof BytesVector bytes && bytes.data() == buffer
        ? Vectors.copy(bytes)
        : vector;
  }

  /** The dictionary, with NULL as an entry unless the chunk is known to have none. */
  public Vector entries() {
    return chunk.facts().nullCount() == 0 ? dictionary().values() : dictionary().withNull();
  }

  public boolean decodedData() {
    return pagesDecoded > 0;
  }

  /** The data pages that were not decoded, as far as their number is known. */
  public int pagesSkipped() {
    return pages.pagesKnown() - pagesDecoded;
  }

  private Vector none() {
    return VectorBuilder.of(chunk.leaf().type()).build();
  }

  private Vector finish(Vector decoded) {
    return decoded instanceof DictionaryVector
        ? decoded
        : chunk.leaf().meaning().interpret(Vectors.withinLimit(decoded));
  }

  private DictionaryVector withOwnIds(DictionaryVector coded) {
    return values instanceof DictionaryDecoder decoder && decoder.lends(coded)
        ? new DictionaryVector(
            coded.dictionary(), Arrays.copyOf(coded.ids(), coded.size()), coded.size())
        : coded;
  }

  private ValueDecoder values() {
    if (values == null) {
      values = decoder(page());
    }
    return values;
  }

  private ValueDecoder decoder(DataPage data) {
    if (data.encoding() == Encoding.PLAIN_DICTIONARY
        || data.encoding() == Encoding.RLE_DICTIONARY) {
      return new DictionaryDecoder(data.values(), entries(), dictionary().values().size());
    }
    Node.Leaf leaf = chunk.leaf();
    ValueDecoder decoder =
        Decoders.of(
            data.encoding(),
            leaf.physical(),
            leaf.width(),
            data.values(),
            DataPage.entries(requireNonNull(header)));
    if (gradual != null) {
      int width = leaf.physical() == Type.BYTE_ARRAY ? 0 : leaf.width();
      return new GradualDecoder(decoder, data.values(), width, gradual);
    }
    if (chunk.pagesChained() && decoder instanceof DeltaBytesDecoder next) {
      if (chain != null) {
        next.follow(chain);
      }
      chain = next;
    }
    return decoder;
  }

  private Dictionary dictionary() {
    return dictionary.get(sparse);
  }

  private void leavePage() {
    page = null;
    values = null;
    if (gradual != null) {
      gradual.close();
      gradual = null;
    }
  }

  private void releaseBuffer() {
    BufferPool.give(buffer);
    buffer = new byte[0];
  }

  @Override
  public void close() {
    leavePage();
    releaseBuffer();
    dictionary.close();
    pages.close();
  }
}
