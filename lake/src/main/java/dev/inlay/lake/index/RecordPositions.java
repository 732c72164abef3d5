package dev.inlay.lake.index;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.index.format.Root;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/**
 * The positions of a text file's records. Each holds an offset above a length, so they rise through
 * the file.
 *
 * @param size the file's
 * @param lengthBits just enough for its longest record
 */
public record RecordPositions(long size, int lengthBits) {
  private static final int MAX_LENGTH_BITS = bits(Limit.LINE_LENGTH.most());

  public static RecordPositions of(StoredFile file, long longestRecord) {
    int lengthBits = bits(Math.max(1, longestRecord));
    if (bits(file.size()) + lengthBits >= Long.SIZE) {
      throw new InlayException(
          ErrorCode.LIMIT_EXCEEDED,
          "Cannot index %s: with a record of %s bytes, a file must be smaller than %s GiB"
              .formatted(file.path(), longestRecord, (Long.MAX_VALUE >> lengthBits >> 30) + 1));
    }
    return new RecordPositions(file.size(), lengthBits);
  }

  /** Those that a root describes, or null if it is of no text file. */
  static @Nullable RecordPositions of(Root root) {
    long size = root.data().size();
    RecordPositions positions = new RecordPositions(size, bits(root.positions()) - bits(size));
    return positions.lengthBits >= 1
            && positions.lengthBits <= MAX_LENGTH_BITS
            && positions.end() == root.positions()
        ? positions
        : null;
  }

  public long pack(long offset, long length) {
    return offset << lengthBits | length;
  }

  /** What every position is below. */
  public long end() {
    return size << lengthBits;
  }

  ByteRange unpack(long position) {
    long offset = position >>> lengthBits;
    return new ByteRange(offset, offset + (position - (offset << lengthBits)));
  }

  /** Fails unless rising positions are of separate records, which lie from {@code start} on. */
  void check(long[] positions, long start) {
    long end = start;
    for (long position : positions) {
      ByteRange record = unpack(position);
      Malformed.require(
          record.start() >= end && record.length() > 0 && record.end() <= size,
          "a record overlaps another, or lies outside the data file");
      end = record.end();
    }
  }

  private static int bits(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(value);
  }
}
