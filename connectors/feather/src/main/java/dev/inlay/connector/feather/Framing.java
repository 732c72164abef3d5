package dev.inlay.connector.feather;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.bytes.XxHash64;
import dev.inlay.lake.fetch.Fetcher;
import dev.inlay.lake.fetch.PlannedReader;
import dev.inlay.lake.fetch.Tail;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.LazyRangeReader;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Schema;

/**
 * Finds a file's schema and batches. Only a batch's own header has its row count, so each is read.
 *
 * @param batches of records and of dictionaries, in the order in which they apply
 * @param hash of all the metadata
 */
record Framing(Schema schema, List<StoredBatch> batches, Form form, long hash) {
  private static final byte[] MAGIC = "ARROW1".getBytes(UTF_8);
  private static final byte[] V1_MAGIC = "FEA1".getBytes(UTF_8);

  /** The magic with its padding, or the marker that ends a stream. */
  private static final int WORD = 8;

  private static final int TRAILER_BYTES = Integer.BYTES + MAGIC.length;
  private static final int BLOCK_BYTES = 24;

  /** How much of a message is read before its length is known. */
  private static final int GUESS = 4096;

  enum Form {
    FILE,
    STREAM,
    UNFINISHED_STREAM
  }

  /** Where the footer says that a message lies. */
  private record Entry(long start, int headerBytes, long end, boolean isDictionary) {}

  static Framing read(StoredFile file, QueryContext context) {
    if (!file.storage().isRemote()) {
      try (RangeReader input = file.open(context)) {
        return read(file, input, headers -> {}, context);
      }
    }
    try (RangeReader remote = new LazyRangeReader(file, context);
        Fetcher fetcher = new Fetcher(context.stoppable())) {
      Tail tail =
          file.size() <= file.storage().roundTripBytes()
              ? Tail.fetch(file, remote, file.size())
              : Tail.fetch(file, remote);
      tail.keepIfWhole(file, context);
      PlannedReader planned = fetcher.reader(file);
      Consumer<List<ByteRange>> fetch =
          headers -> {
            headers.stream()
                .filter(header -> header.start() < tail.start())
                .forEach(header -> planned.plan(header, 1));
            planned.dispatch();
          };
      return read(file, tail.after(planned), fetch, context);
    }
  }

  private static Framing read(
      StoredFile file, RangeReader input, Consumer<List<ByteRange>> fetch, QueryContext context) {
    long size = file.size();
    Malformed.require(size >= WORD + TRAILER_BYTES, "it is too short for an Arrow file");
    byte[] trailer = Message.bytes(input, size - TRAILER_BYTES, TRAILER_BYTES);
    if (holds(trailer, Integer.BYTES, MAGIC)) {
      int length = ByteCursor.intAt(trailer, 0);
      long start = size - TRAILER_BYTES - length;
      Malformed.require(length > 0 && start >= WORD, "its footer does not fit the file");
      Message.checkSize(length);
      return ofFile(Message.bytes(input, start, length), start, input, fetch, context);
    }
    byte[] head = Message.bytes(input, 0, WORD);
    if (holds(head, 0, V1_MAGIC)) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED, "Inlay does not read Feather V1. Write the file again as V2");
    }
    Malformed.require(!holds(head, 0, MAGIC), "it is cut short: its footer is missing");
    return ofStream(input, size, context);
  }

  private static Framing ofFile(
      byte[] bytes,
      long end,
      RangeReader input,
      Consumer<List<ByteRange>> fetch,
      QueryContext context) {
    Footer footer = Footer.getRootAsFooter(ByteBuffer.wrap(bytes));
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i < Message.count(footer.dictionariesLength(), BLOCK_BYTES, footer); i++) {
      entries.add(entry(footer.dictionaries(i), end, true));
    }
    for (int i = 0; i < Message.count(footer.recordBatchesLength(), BLOCK_BYTES, footer); i++) {
      entries.add(entry(footer.recordBatches(i), end, false));
    }
    List<Entry> inOrder = entries.stream().sorted(Comparator.comparingLong(Entry::start)).toList();
    for (int i = 1; i < inOrder.size(); i++) {
      Malformed.require(inOrder.get(i - 1).end() <= inOrder.get(i).start(), "its batches overlap");
    }
    fetch.accept(
        inOrder.stream()
            .map(at -> new ByteRange(at.start(), at.start() + at.headerBytes()))
            .toList());
    Found found = new Found(context, XxHash64.hash(bytes, 0, bytes.length));
    Map<Entry, StoredBatch> batches = new HashMap<>();
    long listedEnd = WORD;
    for (Entry entry : inOrder) {
      Message message = Message.read(input, entry.start(), entry.end(), entry.headerBytes());
      if (message == null || message.isDictionary() != entry.isDictionary()) {
        throw new Malformed("its footer points at no batch");
      }
      batches.put(entry, found.batch(message));
      listedEnd = entry.isDictionary() ? listedEnd : entry.end();
    }
    requireNoRecords(input, listedEnd, end, context);
    return new Framing(
        Message.present(footer.schema()),
        entries.stream().map(entry -> requireNonNull(batches.get(entry))).toList(),
        Form.FILE,
        found.hash);
  }

  private static Entry entry(Block block, long end, boolean isDictionary) {
    long start = block.offset();
    int header = block.metaDataLength();
    long body = block.bodyLength();
    Malformed.require(
        start >= WORD && start < end && header >= WORD && body >= 0 && body <= end - start - header,
        "a batch lies outside the file");
    Message.checkSize(header);
    return new Entry(start, header, start + header + body, isDictionary);
  }

  /** A damaged count in the footer would otherwise drop the last batches in silence. */
  private static void requireNoRecords(
      RangeReader input, long from, long to, QueryContext context) {
    for (long at = from; to - at > WORD && Message.startsAt(input, at); ) {
      context.cancellation().check();
      Message message = Message.read(input, at, to, GUESS);
      if (message == null) {
        return;
      }
      Malformed.require(!message.isRecords(), "its footer leaves out a batch");
      at = message.end();
    }
  }

  private static Framing ofStream(RangeReader input, long size, QueryContext context) {
    Message first = Message.readFirst(input, size, GUESS);
    Found found = new Found(context, first.hash());
    List<StoredBatch> batches = new ArrayList<>();
    for (long at = first.end(); at < size; ) {
      Message message = Message.read(input, at, size, GUESS);
      if (message == null) {
        Malformed.require(size - at <= WORD, "it goes on after the end of its stream");
        return new Framing(first.schema(), batches, Form.STREAM, found.hash);
      }
      batches.add(found.batch(message));
      at = message.end();
    }
    return new Framing(first.schema(), batches, Form.UNFINISHED_STREAM, found.hash);
  }

  private static boolean holds(byte[] bytes, int at, byte[] magic) {
    return Arrays.equals(bytes, at, at + magic.length, magic, 0, magic.length);
  }

  /** Hashes the headers that have been read, and bounds their memory. */
  private static final class Found {
    private final QueryContext context;
    private long bytes;
    private long hash;

    Found(QueryContext context, long hash) {
      this.context = context;
      this.hash = hash;
    }

    StoredBatch batch(Message message) {
      context.cancellation().check();
      StoredBatch batch = StoredBatch.of(message);
      bytes += batch.retainedBytes();
      Allowance.ofHeap().check(2 * bytes, "the list of batches");
      hash = 31 * hash + message.hash();
      return batch;
    }
  }
}
