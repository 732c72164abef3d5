package dev.inlay.lake.managed;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.BufferPool;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.zip.CRC32;

/**
 * Reads the deletion vectors of Iceberg and Delta: 64-bit Roaring bitmaps in their portable form.
 */
final class DeletionVector {
  private static final int MAGIC = 1681511377;

  /** Of Delta's older form, which the example in its protocol has, with a big-endian frame. */
  private static final int OLDER_MAGIC = 1681511376;

  private static final int COOKIE_WITHOUT_RUNS = 12346;
  private static final int COOKIE_WITH_RUNS = 12347;
  private static final int CONTAINER_BITS = 1 << 16;
  private static final int HEADER_BYTES = 1024;
  private static final int MAX_VALUES_IN_ARRAY = 4096;

  /** A bitmap with runs and fewer containers has no table of offsets. */
  private static final int CONTAINERS_WITH_OFFSETS = 4;

  private final ByteBuffer in;
  private final int rows;
  private final BitSet deleted = new BitSet();

  /** The magic number and the bitmap, kept so that a later query need not fetch them. */
  private record Checked(byte[] bytes) implements FileCache.Values {
    @Override
    public long retainedBytes() {
      return bytes.length;
    }
  }

  private DeletionVector(ByteBuffer in, int rows) {
    this.in = in.order(ByteOrder.LITTLE_ENDIAN);
    this.rows = rows;
  }

  /** The rows of a data file that has so many. */
  static BitSet read(DeleteFile vector, StoredFile data, int rows, QueryContext context) {
    try {
      if (vector instanceof DeleteFile.StoredVector stored) {
        StoredFile file = ListedFiles.require(stored.address(), context);
        Checked checked =
            FileCache.get(file, Checked.class, stored.offset(), () -> fetch(file, stored, context));
        return parse(ByteBuffer.wrap(checked.bytes()), stored.cardinality(), rows);
      }
      DeleteFile.InlineVector inline = (DeleteFile.InlineVector) vector;
      return parse(ByteBuffer.wrap(inline.bytes().array()), inline.cardinality(), rows);
    } catch (Malformed e) {
      String place =
          vector instanceof DeleteFile.StoredVector stored ? " in " + stored.address().path() : "";
      throw new InlayException(
          ErrorCode.CORRUPT_FILE,
          "The deletion vector of %s%s is corrupt: %s"
              .formatted(data.path(), place, e.getMessage()),
          e);
    }
  }

  static BitSet parse(ByteBuffer bytes, long cardinality, int rows) {
    try {
      BitSet deleted = new DeletionVector(bytes, rows).parse();
      Malformed.require(deleted.cardinality() == cardinality, "it has another number of rows");
      return deleted;
    } catch (BufferUnderflowException e) {
      throw new Malformed("it is cut short");
    }
  }

  private static Checked fetch(
      StoredFile file, DeleteFile.StoredVector vector, QueryContext context) {
    long room = file.size() - vector.offset();
    Malformed.require(vector.offset() >= 0 && room > 2 * Integer.BYTES, "it lies past the end");
    try (RangeReader reader = file.open(context)) {
      // Usually enough to save a second request.
      long guess = HEADER_BYTES + 2 * Math.max(0, Math.min(vector.cardinality(), CONTAINER_BITS));
      byte[] bytes = new byte[(int) Math.min(room, guess)];
      reader.read(vector.offset(), bytes, 0, bytes.length);
      int length = ByteBuffer.wrap(bytes).getInt();
      long whole = length + 2L * Integer.BYTES;
      Malformed.require(
          length > 0 && whole <= Math.min(room, BufferPool.MAX_SIZE), "its length is wrong");
      new DeleteMemory(file, context).add(whole);
      int known = bytes.length;
      if (whole > known) {
        bytes = Arrays.copyOf(bytes, (int) whole);
        reader.read(vector.offset() + known, bytes, known, bytes.length - known);
      }
      CRC32 checksum = new CRC32();
      checksum.update(bytes, Integer.BYTES, length);
      Malformed.require(
          ByteBuffer.wrap(bytes).getInt(Integer.BYTES + length) == (int) checksum.getValue(),
          "its checksum is wrong");
      return new Checked(Arrays.copyOfRange(bytes, Integer.BYTES, Integer.BYTES + length));
    }
  }

  private BitSet parse() {
    int magic = in.getInt();
    if (magic == MAGIC) {
      for (long bitmaps = in.getLong(); bitmaps > 0; bitmaps--) {
        readBitmap(Integer.toUnsignedLong(in.getInt()) << Integer.SIZE);
      }
      return deleted;
    }
    boolean bigEndian = Integer.reverseBytes(magic) == OLDER_MAGIC;
    Malformed.require(bigEndian || magic == OLDER_MAGIC, "it has an unknown format");
    int bitmaps = bigEndian ? Integer.reverseBytes(in.getInt()) : in.getInt();
    for (long key = 0; key < bitmaps; key++) {
      take(Integer.BYTES); // Its length, which reading it shows.
      readBitmap(key << Integer.SIZE);
    }
    return deleted;
  }

  private void readBitmap(long high) {
    int cookie = in.getInt();
    boolean hasRuns = (cookie & 0xFFFF) == COOKIE_WITH_RUNS;
    Malformed.require(hasRuns || cookie == COOKIE_WITHOUT_RUNS, "it is no Roaring bitmap");
    int containers = hasRuns ? (cookie >>> 16) + 1 : in.getInt();
    Malformed.require(containers >= 0 && containers <= CONTAINER_BITS, "it has too many parts");
    BitSet isRuns = BitSet.valueOf(take(hasRuns ? (containers + 7) / 8 : 0));
    ByteBuffer headers = take(containers * Integer.BYTES);
    if (!hasRuns || containers >= CONTAINERS_WITH_OFFSETS) {
      take(containers * Integer.BYTES);
    }
    for (int i = 0; i < containers; i++) {
      long base = high + (long) headers.getChar() * CONTAINER_BITS;
      int values = headers.getChar() + 1;
      if (isRuns.get(i)) {
        for (int runs = in.getChar(); runs > 0; runs--) {
          mark(base + in.getChar(), in.getChar() + 1);
        }
      } else if (values > MAX_VALUES_IN_ARRAY) {
        BitSet.valueOf(take(CONTAINER_BITS / 8)).stream().forEach(bit -> mark(base + bit, 1));
      } else {
        for (; values > 0; values--) {
          mark(base + in.getChar(), 1);
        }
      }
    }
  }

  private ByteBuffer take(int length) {
    Malformed.require(length <= in.remaining(), "it is cut short");
    ByteBuffer part = in.slice(in.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    in.position(in.position() + length);
    return part;
  }

  private void mark(long first, int count) {
    Malformed.require(first >= 0 && first <= rows - count, "it has rows that the file has not");
    deleted.set((int) first, (int) first + count);
  }
}
