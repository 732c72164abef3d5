package dev.inlay.connector.feather;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The rows of a record batch from {@code first} on: all of them, unless the batch is huge. */
record Slice(
    StoredFile file,
    int ordinal,
    Layouts schema,
    Dictionaries dictionaries,
    StoredBatch batch,
    int first,
    long rows)
    implements RowGroup {
  /** Only the buffers themselves say how large they become. */
  private static final int LIKELY_EXPANSION = 4;

  /** Covers the padding of a buffer, which blurs where a row lies in it. */
  private static final int PADDING = 128;

  @Override
  public ColumnFacts facts(FileColumn column) {
    return ColumnFacts.NONE;
  }

  @Override
  public long bytes(FileColumn column) {
    double stored = buffers(schema.of(column)).mapToDouble(ByteRange::length).sum();
    return (long)
        (batch.codec() == Codec.NONE ? stored * rows / batch.rows() : stored * LIKELY_EXPANSION);
  }

  @Override
  public OpenRowGroup open(RangeReader input, QueryContext context) {
    return new OpenSlice(
        this,
        new Source(input, dictionaries, Allowance.of(context.memory()), context.cancellation()));
  }

  /** The bytes that a reader of some rows is likely to need. Reading others is only slower. */
  List<ByteRange> dataBytes(FileColumn column, List<Range> wanted) {
    Layout layout = schema.of(column);
    List<ByteRange> ranges = new ArrayList<>();
    for (Layout array : layout.arrays()) {
      if (array.coding() != null) {
        ranges.addAll(dictionaries.uncachedBytes(array.coding(), batch));
      }
    }
    buffers(layout).forEach(buffer -> ranges.addAll(partsOf(buffer, wanted)));
    return ranges;
  }

  /** Takes all rows to be about as long as each other. */
  private List<ByteRange> partsOf(ByteRange buffer, List<Range> wanted) {
    if (batch.codec() != Codec.NONE) {
      return List.of(buffer);
    }
    double bytesPerRow = (double) buffer.length() / batch.rows();
    List<ByteRange> parts = new ArrayList<>();
    for (Range range : wanted) {
      long from = (long) (bytesPerRow * (first + (Long) requireNonNull(range.low())));
      long to = (long) (bytesPerRow * (first + (Long) requireNonNull(range.high())));
      long margin = PADDING + (to - from) / 16;
      long start = buffer.start() + Math.max(0, from - margin);
      if (!parts.isEmpty() && start <= parts.get(parts.size() - 1).end()) {
        start = Math.min(start, parts.remove(parts.size() - 1).start());
      }
      parts.add(new ByteRange(start, Math.min(buffer.end(), buffer.start() + to + margin)));
    }
    return parts;
  }

  private Stream<ByteRange> buffers(Layout layout) {
    return layout.arrays().stream()
        .flatMap(array -> batch.buffers(array).stream())
        .filter(buffer -> buffer.length() > 0);
  }
}
