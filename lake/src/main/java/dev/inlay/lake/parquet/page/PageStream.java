package dev.inlay.lake.parquet.page;

import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.BufferPool;
import dev.inlay.lake.parquet.metadata.Chunk;
import dev.inlay.lake.parquet.metadata.Thrift;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Walks the pages of a chunk by their headers. A body is read only if it is asked for. */
public final class PageStream implements AutoCloseable {
  private static final String UNPARSABLE = "a page header cannot be parsed";
  private static final int USUAL_HEADER_BYTES = 256;

  /** A header holds the page's least and greatest value, which can be long. */
  private static final int MAX_HEADER_BYTES = 64 << 20;

  /** Leaves room to read ahead within the largest buffer. */
  private static final int MAX_PAGE_BYTES = BufferPool.MAX_SIZE - (1 << 20);

  /** Zstandard works in blocks of 128 KB, so a page of two or fewer has little to leave out. */
  private static final int MIN_GRADUAL_BYTES = 256 << 10;

  private final ChunkInput input;
  private final CompressionCodec codec;
  private final long limit;
  private final Allowance memory;
  private long nextHeader;
  private long bodyStart;
  private int headerBytes;

  public PageStream(StoredFile file, RangeReader reader, Chunk chunk) {
    this(file, reader, chunk, Allowance.ofHeap());
  }

  public PageStream(StoredFile file, RangeReader reader, Chunk chunk, Allowance memory) {
    this.limit = chunk.limit();
    this.memory = memory;
    this.input = new ChunkInput(reader, chunk.start() + chunk.storedBytes(), file.size());
    this.codec = chunk.codec();
    this.nextHeader = chunk.start();
  }

  /** Where the next page starts in the file. */
  public long position() {
    return nextHeader;
  }

  /** Makes the page at this offset of the file the next one. */
  public void seek(long offset) {
    nextHeader = offset;
  }

  /** Moves to the next page. */
  public PageHeader next() {
    long room = Math.min(MAX_HEADER_BYTES, limit - nextHeader);
    Malformed.require(room > 0, "the pages end before the values do");
    long wanted = Math.min(USUAL_HEADER_BYTES, Math.max(1, input.withinChunk(nextHeader)));
    while (true) {
      ByteCursor bytes = input.read(nextHeader, (int) Math.min(wanted, room));
      int had = bytes.remaining();
      PageHeader header = new PageHeader();
      if (parse(header, bytes)) {
        headerBytes = had - bytes.remaining();
        return enter(header);
      }
      wanted = Math.max(USUAL_HEADER_BYTES, 4L * had);
      Malformed.require(had < room && Allowance.spares(Math.min(wanted, room)), UNPARSABLE);
    }
  }

  private boolean parse(PageHeader header, ByteCursor bytes) {
    try {
      return Thrift.parse(header, bytes, memory);
    } catch (Malformed e) {
      throw new Malformed(UNPARSABLE, e);
    }
  }

  private PageHeader enter(PageHeader header) {
    int stored = header.getCompressed_page_size();
    int size = header.getUncompressed_page_size();
    Malformed.require(
        stored >= 0
            && size >= 0
            && Math.max(stored, size) <= MAX_PAGE_BYTES
            && size <= Codecs.mostFrom(codec, stored),
        "a page has an impossible size");
    bodyStart = nextHeader + headerBytes;
    nextHeader = bodyStart + stored;
    Malformed.require(nextHeader <= limit, "a page runs past the end of its column");
    return header;
  }

  /** The size of the current page's header. */
  public int headerBytes() {
    return headerBytes;
  }

  /** Where the current page's stored bytes start in the file. */
  public long bodyStart() {
    return bodyStart;
  }

  /** Those bytes, which are valid until the stream moves. */
  public ByteCursor stored(PageHeader header) {
    int size = header.getCompressed_page_size();
    memory.check(size, "a page");
    return input.read(bodyStart, size).split(size);
  }

  /** Verifies and decompresses the current page into a buffer with room for it and the slack. */
  public ByteCursor body(PageHeader header, byte[] into) {
    unpack(header, into, false);
    return new ByteCursor(into, 0, header.getUncompressed_page_size());
  }

  /** The same, but returns a large page without decompressing it, if its codec can go by steps. */
  public @Nullable GradualBody beginBody(PageHeader header, byte[] into) {
    return unpack(header, into, header.getUncompressed_page_size() >= MIN_GRADUAL_BYTES);
  }

  private @Nullable GradualBody unpack(PageHeader header, byte[] into, boolean gradually) {
    int storedSize = header.getCompressed_page_size();
    int size = header.getUncompressed_page_size();
    ByteCursor stored = stored(header);
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(stored.data(), stored.position(), storedSize);
      Malformed.require((int) checksum.getValue() == header.getCrc(), "a page fails its checksum");
    }
    int levels = 0;
    CompressionCodec used = codec;
    if (header.getType() == PageType.DATA_PAGE_V2) {
      // Version 2 keeps its levels outside the compression.
      DataPageHeaderV2 page = header.getData_page_header_v2();
      levels = page.getRepetition_levels_byte_length() + page.getDefinition_levels_byte_length();
      Malformed.require(levels <= size, "a page is smaller than its levels");
      System.arraycopy(stored.data(), stored.advance(levels), into, 0, levels);
      used = page.isIs_compressed() ? codec : CompressionCodec.UNCOMPRESSED;
    }
    GradualBody.Decompression begun =
        gradually ? Codecs.begin(used, stored, into, levels, size - levels) : null;
    if (begun != null) {
      return new GradualBody(used, stored, begun, into, levels, size);
    }
    Codecs.decompress(used, stored, into, levels, size - levels);
    input.release();
    return null;
  }

  @Override
  public void close() {
    input.close();
  }
}
