package dev.inlay.lake.parquet.metadata;

import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.SplitBlocks;
import dev.inlay.lake.bytes.XxHash64;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.parquet.schema.Node;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** A chunk's split-block bloom filter, as the format's BloomFilter.md defines it. */
public final class BloomFilter implements FileCache.Part {
  private static final int BLOCK_BYTES = SplitBlocks.BLOCK_BYTES;
  private static final int MAX_HEADER_BYTES = 64;
  private static final int MAX_BYTES = 128 << 20;

  /** For 1% of false positives, by the format's table. */
  private static final double BITS_PER_VALUE = 10.5;

  /** It rules nothing out. */
  private static final BloomFilter DAMAGED = new BloomFilter(new byte[0], 0, 0);

  private final SplitBlocks bits;

  private BloomFilter(byte[] data, int start, int blocks) {
    this.bits = new SplitBlocks(data, start, blocks);
  }

  /** The chunk's filter, if it has one that is cached or that the reader has at hand. */
  public static @Nullable BloomFilter of(
      StoredFile file, @Nullable RangeReader reader, Chunk chunk) {
    Extent extent = chunk.bloomFilter();
    if (extent == null || chunk.leaf().physical() == Type.BOOLEAN) {
      return null;
    }
    if (!extent.isPossible()) {
      return DAMAGED;
    }
    return reader == null || !extent.isAtHand(reader)
        ? FileCache.find(file, BloomFilter.class, chunk.start())
        : FileCache.get(
            file,
            BloomFilter.class,
            chunk.start(),
            () -> {
              BloomFilter filter = read(file, reader, extent);
              return filter.contradicts(chunk) ? DAMAGED : filter;
            });
  }

  public boolean isDamaged() {
    return bits.blocks() == 0;
  }

  /** Whether it proves that none of these values is there. */
  public boolean lacks(List<Object> values, Node.Leaf leaf) {
    for (Object value : values) {
      List<Object> forms = leaf.meaning().storedForms(value);
      if (forms == null) {
        return false;
      }
      for (Object form : forms) {
        byte[] plain = plain(form, leaf.width());
        if (bits.mayContain(XxHash64.hash(plain, 0, plain.length))) {
          return false;
        }
      }
    }
    return true;
  }

  private static BloomFilter read(StoredFile file, RangeReader reader, Extent extent) {
    long room = file.size() - extent.offset();
    int guess =
        extent.length() > 0 && extent.length() <= MAX_BYTES
            ? extent.length()
            : (int) Math.min(room, MAX_HEADER_BYTES);
    ByteCursor input = Thrift.bytes(reader, extent.offset(), guess);
    BloomFilterHeader header = new BloomFilterHeader();
    if (!Thrift.parseOptional(header, input)
        || !header.getAlgorithm().isSetBLOCK()
        || !header.getHash().isSetXXHASH()
        || !header.getCompression().isSetUNCOMPRESSED()) {
      return DAMAGED;
    }
    int start = input.position();
    int size = header.getNumBytes();
    boolean possible =
        size > 0 && size % BLOCK_BYTES == 0 && size <= Math.min(MAX_BYTES, room - start);
    // With a wrong size, every value would be sought in the wrong block.
    boolean asStated =
        extent.length() == 0 || (extent.length() >= size && extent.length() <= start + size);
    if (!possible || !asStated || !Allowance.spares(size)) {
      return DAMAGED;
    }
    if (size > input.remaining()) {
      return new BloomFilter(
          Thrift.bytes(reader, extent.offset() + start, size).data(), 0, size / BLOCK_BYTES);
    }
    return new BloomFilter(input.data(), start, size / BLOCK_BYTES);
  }

  /** The bits have no checksum, but they must show the values that the statistics vouch for. */
  private boolean contradicts(Chunk chunk) {
    Object lowest = chunk.facts().lowest();
    Object highest = chunk.facts().highest();
    if (lowest == null || highest == null) {
      return false;
    }
    return chunk.facts().exactBounds()
        ? lacks(List.of(lowest), chunk.leaf()) || lacks(List.of(highest), chunk.leaf())
        : bits.isBlank();
  }

  /** A stored value as it is hashed: plainly encoded, with no length before a byte string. */
  private static byte[] plain(Object stored, int width) {
    if (stored instanceof Bytes bytes) {
      return bytes.array();
    }
    return Arrays.copyOf(
        ByteBuffer.allocate(Long.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong((Long) stored)
            .array(),
        width);
  }

  /** The bits of a filter for some distinct values, given the hash of each. */
  public static byte[] build(int count, IntToLongFunction hashes) {
    long needed = Math.max(BLOCK_BYTES, (long) Math.ceil(count * BITS_PER_VALUE / Byte.SIZE));
    // Arrow reads no other size than a power of two.
    byte[] bits = new byte[(int) Math.min(MAX_BYTES, Long.highestOneBit(2 * needed - 1))];
    SplitBlocks filter = SplitBlocks.of(bits);
    for (int i = 0; i < count; i++) {
      filter.add(hashes.applyAsLong(i));
    }
    return bits;
  }

  @Override
  public long retainedBytes() {
    return bits.data().length;
  }
}
