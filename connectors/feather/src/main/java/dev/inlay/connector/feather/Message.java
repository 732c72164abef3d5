package dev.inlay.connector.feather;

import com.google.flatbuffers.Table;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.bytes.XxHash64;
import dev.inlay.lake.storage.RangeReader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The header of a schema or a batch, after its length. A body follows it.
 *
 * @param body where that starts in the file
 */
record Message(org.apache.arrow.flatbuf.Message header, long body, long end, long hash) {
  /** Comes before the length, except in files from before Arrow 0.15. */
  private static final int MARKER = -1;

  /** Null at the marker that ends a stream. The message must end by {@code limit}. */
  static @Nullable Message read(RangeReader input, long start, long limit, int guess) {
    byte[] bytes = bytes(input, start, (int) Math.min(guess, limit - start));
    Malformed.require(bytes.length >= Integer.BYTES, "it is cut short");
    int prefix = ByteCursor.intAt(bytes, 0) == MARKER ? 2 * Integer.BYTES : Integer.BYTES;
    Malformed.require(bytes.length >= prefix, "it is cut short");
    int length = ByteCursor.intAt(bytes, prefix - Integer.BYTES);
    if (length == 0) {
      return null;
    }
    long body = start + prefix + length;
    Malformed.require(length > 0 && body <= limit, "it is cut short, or a length is wrong");
    checkSize(length);
    if (prefix + length > bytes.length) {
      bytes = bytes(input, start, prefix + length);
    }
    var header =
        org.apache.arrow.flatbuf.Message.getRootAsMessage(
            ByteBuffer.wrap(Arrays.copyOfRange(bytes, prefix, prefix + length)));
    long bodyBytes = header.bodyLength();
    Malformed.require(bodyBytes >= 0 && bodyBytes <= limit - body, "a batch is cut short");
    Malformed.require(header.headerType() != MessageHeader.NONE, "a message is empty");
    if (header.version() < MetadataVersion.V4 || header.version() > MetadataVersion.V5) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "Inlay reads Arrow's metadata versions V4 and V5, not V" + (header.version() + 1));
    }
    return new Message(header, body, body + bodyBytes, XxHash64.hash(bytes, prefix, length));
  }

  /** The schema with which a stream starts. */
  static Message readFirst(RangeReader input, long size, int guess) {
    int length = ByteCursor.intAt(bytes(input, 0, Integer.BYTES), 0);
    Message first =
        length == MARKER || (length > 0 && length < size) ? read(input, 0, size, guess) : null;
    if (first == null || first.header.headerType() != MessageHeader.Schema) {
      throw new Malformed("it starts as neither an Arrow file nor an Arrow stream does");
    }
    return first;
  }

  static boolean startsAt(RangeReader input, long position) {
    return ByteCursor.intAt(bytes(input, position, Integer.BYTES), 0) == MARKER;
  }

  static byte[] bytes(RangeReader input, long start, int length) {
    byte[] bytes = new byte[length];
    input.read(start, bytes, 0, length);
    return bytes;
  }

  static void checkSize(int length) {
    Limit.FOOTER_SIZE.check(length, "the metadata");
    Allowance.ofHeap().check(4L * length, "the metadata");
  }

  /** The length of a vector in a table, if so many elements can fit its buffer. */
  static int count(int length, int bytesEach, Table table) {
    Malformed.require(
        length >= 0 && length <= table.getByteBuffer().capacity() / bytesEach,
        "a list is longer than the metadata");
    return length;
  }

  /** A part that the metadata must have. */
  static <T> T present(@Nullable T part) {
    if (part == null) {
      throw new Malformed("a part of its metadata is missing");
    }
    return part;
  }

  boolean isRecords() {
    return header.headerType() == MessageHeader.RecordBatch;
  }

  boolean isDictionary() {
    return header.headerType() == MessageHeader.DictionaryBatch;
  }

  Schema schema() {
    return (Schema) present(header.header(new Schema()));
  }
}
