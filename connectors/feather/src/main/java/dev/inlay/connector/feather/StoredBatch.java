package dev.inlay.connector.feather;

import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.storage.ByteRange;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * What the header of a batch says. Its arrays and their buffers are in the schema's order, each
 * parent before its children.
 *
 * @param lengths the rows of each array
 * @param buffers where each starts and ends in the file, in turn
 * @param viewBuffers how many data buffers the views before each array of views have, and all have
 * @param isV4 whether unions start with a validity buffer
 * @param entries null for a batch of records
 */
record StoredBatch(
    ByteRange body,
    int rows,
    int[] lengths,
    BitSet withNulls,
    long[] buffers,
    int[] viewBuffers,
    Codec codec,
    boolean isV4,
    @Nullable Entries entries) {
  /** That of a node, and of a buffer. */
  private static final int STRUCT_BYTES = 16;

  private static final int OVERHEAD = 300;

  /** Marks a batch that holds a dictionary, or adds to one. */
  record Entries(long dictionary, boolean isDelta) {}

  static StoredBatch of(Message message) {
    if (message.isRecords()) {
      return of(
          message, (RecordBatch) Message.present(message.header().header(new RecordBatch())), null);
    }
    Malformed.require(message.isDictionary(), "a message is not a batch");
    var batch = (DictionaryBatch) Message.present(message.header().header(new DictionaryBatch()));
    return of(message, Message.present(batch.data()), new Entries(batch.id(), batch.isDelta()));
  }

  private static StoredBatch of(Message message, RecordBatch batch, @Nullable Entries entries) {
    int[] lengths = new int[Message.count(batch.nodesLength(), STRUCT_BYTES, batch)];
    BitSet withNulls = new BitSet();
    for (int i = 0; i < lengths.length; i++) {
      FieldNode node = batch.nodes(i);
      lengths[i] = rows(node.length());
      Malformed.require(node.nullCount() <= node.length(), "an array has more NULLs than rows");
      withNulls.set(i, node.nullCount() != 0);
    }
    ByteRange body = new ByteRange(message.body(), message.end());
    long[] buffers = new long[2 * Message.count(batch.buffersLength(), STRUCT_BYTES, batch)];
    for (int i = 0; i < buffers.length / 2; i++) {
      long offset = batch.buffers(i).offset();
      long length = batch.buffers(i).length();
      Malformed.require(
          length == 0 || (offset >= 0 && length > 0 && length <= body.length() - offset),
          "a buffer lies outside its batch");
      buffers[2 * i] = body.start() + (length == 0 ? 0 : offset);
      buffers[2 * i + 1] = buffers[2 * i] + length;
    }
    int[] views = new int[Message.count(batch.variadicBufferCountsLength(), Long.BYTES, batch) + 1];
    for (int i = 1; i < views.length; i++) {
      long count = batch.variadicBufferCounts(i - 1);
      Malformed.require(
          count >= 0 && count <= buffers.length / 2 - views[i - 1], "a view lacks its buffers");
      views[i] = views[i - 1] + (int) count;
    }
    boolean isV4 = message.header().version() == MetadataVersion.V4;
    return new StoredBatch(
        body,
        rows(batch.length()),
        lengths,
        withNulls,
        buffers,
        views,
        codec(message, batch),
        isV4,
        entries);
  }

  private static int rows(long length) {
    Malformed.require(
        length >= 0 && length < Integer.MAX_VALUE,
        "an array's length is negative, or 2,147,483,647 or more");
    return (int) length;
  }

  private static Codec codec(Message message, RecordBatch batch) {
    BodyCompression compression = batch.compression();
    if (compression != null) {
      return Codec.of(compression);
    }
    // Arrow 0.17, the first to write Feather V2, had no field for it.
    var header = message.header();
    for (int i = 0; i < Message.count(header.customMetadataLength(), Integer.BYTES, header); i++) {
      KeyValue pair = header.customMetadata(i);
      if (Layouts.says(pair.keyAsByteBuffer(), "ARROW:experimental_compression")) {
        return Codec.named(Message.present(pair.value()));
      }
    }
    return Codec.NONE;
  }

  /** Fails unless it has just the arrays and buffers of these columns. */
  void check(List<Layout> columns, Slot end) {
    Malformed.require(
        lengths.length == end.array()
            && viewBuffers.length == end.views() + 1
            && buffers.length == 2L * index(end),
        "a batch does not match the schema");
    for (Layout column : columns) {
      Malformed.require(length(column) == rows, "a column has the wrong number of rows");
    }
  }

  int length(Layout array) {
    return lengths[array.slot().array()];
  }

  boolean hasNulls(Layout array) {
    return withNulls.get(array.slot().array());
  }

  /** An array's own buffers, without those of its children. */
  List<ByteRange> buffers(Layout array) {
    return IntStream.range(index(array.slot()), index(array.slot().after(array.kind())))
        .mapToObj(i -> new ByteRange(buffers[2 * i], buffers[2 * i + 1]))
        .toList();
  }

  long retainedBytes() {
    return OVERHEAD
        + (long) Long.BYTES * buffers.length
        + (long) Integer.BYTES * (lengths.length + viewBuffers.length);
  }

  private int index(Slot slot) {
    return slot.buffers() + viewBuffers[slot.views()] + (isV4 ? slot.unions() : 0);
  }
}
