package dev.inlay.lake.index.build;

import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.index.RecordPositions;
import dev.inlay.lake.index.format.ColumnName;
import dev.inlay.lake.index.format.SidecarWriter;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.Chunks;
import dev.inlay.lake.text.Records;
import dev.inlay.lake.text.TextContents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Sorts one column of a text file with the byte range of each record. Any thread parses. */
final class SortedRecords implements Splits {
  /** A chunk, the places of its values, and the values. */
  private static final int MEMORY_PER_BYTE = 3;

  private final TextContents contents;
  private final FileColumn column;
  private final Chunks chunks;
  private final AtomicLong rows = new AtomicLong();
  private final AtomicLong longest = new AtomicLong();

  private SortedRecords(TextContents contents, FileColumn column, Chunks chunks) {
    this.contents = contents;
    this.column = column;
    this.chunks = chunks;
  }

  /** Gives the sidecar every record, and returns what their positions are below. */
  static long copy(
      TextContents contents,
      FileColumn column,
      SidecarWriter sidecar,
      LongConsumer built,
      QueryContext context) {
    ColumnName name = ColumnName.of(column, contents.fields());
    try (Chunks chunks = contents.chunks(contents.text().open(context), context)) {
      SortedRecords source = new SortedRecords(contents, column, chunks);
      SortedColumn.sort(
          List.of(column.type(contents.fields()), SimpleType.BIGINT, SimpleType.BIGINT),
          source,
          () -> sidecar.column(name, source.rows.get()),
          source::pack,
          built,
          context);
      return source.positions().end();
    }
  }

  @Override
  public @Nullable Split next() {
    Chunk chunk = chunks.next();
    return chunk == null
        ? null
        : new LazySplit(
            chunk.length() / contents.syntax().recordBytes() + 1L,
            (long) MEMORY_PER_BYTE * chunk.length(),
            () -> BatchReader.of(parse(chunk)));
  }

  @Override
  public void close() {}

  /** Batches of each record's key, offset and length. */
  private List<Batch> parse(Chunk chunk) {
    Records records = contents.syntax().parse(chunk, List.of(column));
    ColumnReader keys = records.reader(column);
    long size = contents.text().file().size();
    List<Batch> batches = new ArrayList<>();
    for (int base = 0; base < records.rows(); base += Batch.MAX_ROWS) {
      int count = (int) Math.min(Batch.MAX_ROWS, records.rows() - base);
      long[] offsets = new long[count];
      long[] lengths = new long[count];
      for (int i = 0; i < count; i++) {
        offsets[i] = chunk.offsetOf(records.start(base + i));
        // The last line break may be the chunk's own.
        lengths[i] = Math.min(size, chunk.offsetOf(records.end(base + i))) - offsets[i];
      }
      longest.accumulateAndGet(Arrays.stream(lengths).max().orElseThrow(), Math::max);
      batches.add(
          new Batch(
              List.of(
                  keys.keep(keys.read(new Selection(base, null, count))),
                  new LongVector(offsets, null, count),
                  new LongVector(lengths, null, count)),
              count));
    }
    rows.addAndGet(records.rows());
    chunk.release();
    return batches;
  }

  /** Known once every record has been parsed, which is before the sort gives its first. */
  private RecordPositions positions() {
    return RecordPositions.of(contents.text().file(), longest.get());
  }

  private long[] pack(Batch sorted) {
    RecordPositions positions = positions();
    long[] offsets = SortedColumn.longs(sorted, 1);
    long[] lengths = SortedColumn.longs(sorted, 2);
    long[] packed = new long[sorted.size()];
    Arrays.setAll(packed, i -> positions.pack(offsets[i], lengths[i]));
    return packed;
  }
}
