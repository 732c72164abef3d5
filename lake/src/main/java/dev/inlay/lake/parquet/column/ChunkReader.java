package dev.inlay.lake.parquet.column;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import dev.inlay.lake.cache.BufferPool;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.parquet.decode.Decoders;
import dev.inlay.lake.parquet.decode.DeltaBytesDecoder;
import dev.inlay.lake.parquet.decode.DictionaryDecoder;
import dev.inlay.lake.parquet.decode.ValueDecoder;
import dev.inlay.lake.parquet.metadata.Chunk;
import dev.inlay.lake.parquet.metadata.PageLocations;
import dev.inlay.lake.parquet.page.PageStream;
import dev.inlay.lake.parquet.schema.Node;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/**
 * A position among the data pages of one chunk, with the levels and the values of the page there. A
 * page is read only when one of those is asked for, and the dictionary only when a value needs it.
 */
public final class ChunkReader implements AutoCloseable {
  private final StoredFile file;
  private final RangeReader input;
  private final Chunk chunk;
  private final PageStream pages;

  private @Nullable PageLocations locations;
  private @Nullable Dictionary dictionary;
  private @Nullable PageHeader header;
  private @Nullable DataPage page;
  private @Nullable ValueDecoder values;
  private @Nullable DeltaBytesDecoder chain;
  private byte[] buffer = {};
  private int pagesReached;
  private int pagesDecoded;

  public ChunkReader(StoredFile file, RangeReader input, Chunk chunk) {
    this.file = file;
    this.input = input;
    this.chunk = chunk;
    this.pages = new PageStream(file, input, chunk);
  }

  Chunk chunk() {
    return chunk;
  }

  /** Moves to the next data page, and returns its number of entries. */
  int nextPage() {
    PageHeader next;
    do {
      next = pages.next();
    } while (!DataPage.isData(next));
    header = next;
    page = null;
    values = null;
    pagesReached++;
    return DataPage.entries(next);
  }

  /**
   * Makes the page that holds a row the next one, if the offset index puts that past the current
   * page. Returns its first row, or -1 if nothing moved.
   */
  long jumpTo(long row) {
    if (chunk.pagesChained()) {
      return -1;
    }
    PageLocations known = locations();
    int target = known.count() == 0 ? -1 : known.pageOf(row);
    if (target < pagesReached) {
      return -1;
    }
    pages.seek(known.offsets()[target]);
    pagesReached = target;
    return known.firstRows()[target];
  }

  /** Whether the offset index, if it was used, has the current page ending at this row. */
  boolean agreesWithIndex(long endRow) {
    return locations == null
        || locations.count() == 0
        || (pagesReached <= locations.count() && locations.firstRows()[pagesReached] == endRow);
  }

  /** Whether the offset index, if it was used, has the current page as the last. */
  boolean isAtLastIndexedPage() {
    return locations != null && locations.count() > 0 && pagesReached >= locations.count();
  }

  DataPage page() {
    if (page == null) {
      PageHeader current = requireNonNull(header);
      if (current.getUncompressed_page_size() > buffer.length - BufferPool.SLACK) {
        releaseBuffer();
        buffer = BufferPool.take(current.getUncompressed_page_size());
      }
      page = DataPage.of(current, pages.body(current, buffer), chunk.leaf().levels());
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
    if (dense instanceof DictionaryVector coded) {
      return Vectors.spreadIds(coded, nulls, dictionary().withNull());
    }
    return Vectors.spread(dense, nulls);
  }

  /** Copies values out of the page's buffer, if that is where they are. */
  Vector keep(Vector vector) {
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
    int total =
        Math.max(
            pagesReached, Math.max(chunk.dataPages(), locations == null ? 0 : locations.count()));
    return total - pagesDecoded;
  }

  private Vector none() {
    return VectorBuilder.of(chunk.leaf().type()).build();
  }

  private Vector finish(Vector decoded) {
    if (!(decoded instanceof DictionaryVector coded)) {
      return chunk.leaf().meaning().interpret(decoded);
    }
    // An id is as cheap to compute with as the number that it stands for, so only text keeps its
    // ids.
    return coded.dictionary() instanceof BytesVector
        ? coded
        : dictionary().values().take(coded.ids(), coded.size());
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
    if (chunk.pagesChained() && decoder instanceof DeltaBytesDecoder next) {
      if (chain != null) {
        next.follow(chain);
      }
      chain = next;
    }
    return decoder;
  }

  private Dictionary dictionary() {
    if (dictionary == null) {
      dictionary = FileCache.get(file, Dictionary.class, chunk.start(), this::readDictionary);
    }
    return dictionary;
  }

  private Dictionary readDictionary() {
    // Data pages are read before their values are, so the stream is free to go back and return.
    long resume = pages.position();
    pages.seek(chunk.start());
    Dictionary read = Dictionary.read(pages, chunk.leaf());
    pages.seek(resume);
    return read;
  }

  private PageLocations locations() {
    if (locations == null) {
      locations = PageLocations.of(file, input, chunk);
    }
    return locations;
  }

  private void releaseBuffer() {
    BufferPool.give(buffer);
    buffer = new byte[0];
  }

  @Override
  public void close() {
    releaseBuffer();
    pages.close();
  }
}
