package dev.inlay.lake.parquet.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.runtime.SharedWork;
import dev.inlay.engine.vector.Batch;
import dev.inlay.lake.storage.Upload;
import java.util.List;
import org.apache.parquet.format.SortingColumn;
import org.jspecify.annotations.Nullable;

/**
 * Writes one Parquet file. Used by one thread at a time, which alone touches the upload.
 *
 * <p>While the caller makes its next rows, other threads take in the last batch and encode the last
 * row group. A value that cannot be stored may therefore fail a later call than the one that gave
 * it. After a failure, only {@link #close} is of use.
 */
public final class ParquetWriter implements AutoCloseable {
  private static final long MAX_GROUP_BYTES = 128 << 20;
  private static final long MIN_GROUP_BYTES = 1 << 20;

  /** Two row groups are held at once, in arrays that grow by doubling, beside the query. */
  private static final int GROUPS_IN_BUDGET = 8;

  /** Less work than this is not worth waking a thread for. */
  private static final long SHARED_BYTES = 128 << 10;

  /** Between these sizes, a first row group is compressed on trial whenever it has doubled. */
  private static final long FIRST_TRIAL_BYTES = 32 << 10;

  private static final long LAST_TRIAL_BYTES = 8 << 20;

  private static final SharedWork NO_WORK = SharedWork.start(List.of(), 0);

  private final WrittenSchema schema;
  private final ParquetOptions options;
  private final Upload upload;
  private final QueryContext context;
  private final List<SortingColumn> order;
  private final FileAssembler file;
  private final long groupBytes;

  private RowGroupBuffer open;
  private SharedWork appending = NO_WORK;
  private @Nullable RowGroupBuffer full;
  private SharedWork encoding = NO_WORK;
  private long reserved;

  /** Stored bytes for each plain byte, as last seen. */
  private double ratio = 1;

  private long nextTrial = FIRST_TRIAL_BYTES;

  /** Closing the writer closes the upload. */
  public ParquetWriter(
      WrittenSchema schema, ParquetOptions options, Upload upload, QueryContext context) {
    for (String name : options.bloomColumns()) {
      if (schema.leaves().stream().noneMatch(leaf -> leaf.isNamed(name))) {
        throw new InlayException(
            ErrorCode.UNKNOWN_COLUMN, "There is no column " + name + " to give a bloom filter");
      }
    }
    this.schema = schema;
    this.options = options;
    this.upload = upload;
    this.context = context.stoppable();
    this.order = schema.sortingColumns(options.sortOrder());
    this.file = new FileAssembler(upload);
    this.groupBytes =
        Math.max(
            MIN_GROUP_BYTES,
            Math.min(MAX_GROUP_BYTES, context.memory().share() / GROUPS_IN_BUDGET));
    this.open = new RowGroupBuffer(schema.leaves());
  }

  /** Adds rows, which have the columns of {@link WrittenSchema#fields}. */
  public void write(Batch batch) {
    for (int from = 0; from < batch.size(); ) {
      context.cancellation().check();
      int count = (int) Math.min(batch.size() - from, options.rowGroupRows() - open.rows());
      Batch part = batch.slice(from, count);
      long bytes = PlainSize.of(part);
      while (bytes > groupBytes / 4 && part.size() > 1) {
        part = part.slice(0, part.size() / 2);
        bytes = PlainSize.of(part);
      }
      if (bytes > Limit.VALUE_SIZE.most()) {
        checkValueSizes(part);
      }
      append(part, bytes);
      from += part.size();
    }
  }

  /** A page holds whole rows, so a list counts as one value. */
  private void checkValueSizes(Batch row) {
    for (int column = 0; column < row.columns().size(); column++) {
      Limit.VALUE_SIZE.check(
          PlainSize.of(row.project(List.of(column))),
          "A value of column " + schema.fields().get(column).name());
    }
  }

  private void append(Batch batch, long bytes) {
    finishAppending();
    if (encoding.isDone()) {
      storeFullGroup();
    }
    // The helpers that are encoding have none to spare.
    int helpers = full == null ? helpersFor(bytes) : 0;
    account(bytes);
    appending = SharedWork.start(open.appendJobs(batch, bytes), helpers);
    if (helpers == 0) {
      finishAppending();
      account(0);
    }
    if (open.rows() == options.rowGroupRows() || open.plainBytes() >= groupBytes) {
      endRowGroup();
    }
  }

  /** The file's size if it ended now. That of the rows in memory is an estimate. */
  public long bytes() {
    if (open.plainBytes() >= nextTrial && nextTrial <= LAST_TRIAL_BYTES) {
      finishAppending();
      SharedWork.run(
          open.encodeJobs(options, context.cancellation()), helpersFor(open.plainBytes()));
      ratio = (double) open.encodedBytes() / open.plainBytes();
      nextTrial = 2 * open.plainBytes();
    }
    return file.bytes()
        + (long) (ratio * (open.plainBytes() + (full == null ? 0 : full.plainBytes())));
  }

  /** The memory that the writer has reserved. {@link #flush} frees most of it. */
  public long retainedBytes() {
    return reserved;
  }

  /** Ends the row group early, and hands all rows to the upload. */
  public void flush() {
    endRowGroup();
    storeFullGroup();
    account(0);
  }

  /** Ends the file, and returns what {@link Upload#finish} does. {@link #bytes} is then exact. */
  public boolean finish() {
    flush();
    context.cancellation().check();
    List<WrittenLeaf> leaves = open.settledLeaves();
    boolean appeared = file.finish(schema.elements(leaves), leaves.size(), options.metadata());
    reserve(0);
    return appeared;
  }

  /** Only after {@link #finish}. */
  public FileSummary summary() {
    return Summaries.of(open.settledLeaves(), file.groups(), file.bytes());
  }

  /** Discards the file unless it is finished. It never fails. */
  @Override
  public void close() {
    context.cancellation().cancel();
    appending.abandon();
    encoding.abandon();
    reserve(0);
    upload.close();
  }

  private void finishAppending() {
    appending.finish();
    appending = NO_WORK;
  }

  private void endRowGroup() {
    finishAppending();
    if (open.rows() == 0) {
      return;
    }
    storeFullGroup();
    full = open;
    open = new RowGroupBuffer(full.settledLeaves());
    nextTrial = Long.MAX_VALUE;
    int helpers = helpersFor(full.plainBytes());
    encoding = SharedWork.start(full.encodeJobs(options, context.cancellation()), helpers);
    if (helpers == 0) {
      storeFullGroup();
    }
    account(0);
  }

  private void storeFullGroup() {
    if (full != null) {
      encoding.finish();
      encoding = NO_WORK;
      file.add(full.encoded(), full.rows(), order);
      ratio = (double) full.encodedBytes() / full.plainBytes();
      full = null;
    }
  }

  private int helpersFor(long bytes) {
    return bytes < SHARED_BYTES ? 0 : context.threads() - 1;
  }

  /** Reserves what is held, and room for rows that are about to be appended. */
  private void account(long coming) {
    long encodingBytes =
        full == null ? 0 : full.retainedBytes() + (long) (ratio * full.plainBytes());
    reserve(open.retainedBytes() + coming + encodingBytes + file.retainedBytes());
  }

  private void reserve(long bytes) {
    if (bytes > reserved) {
      context.memory().reserve(bytes - reserved);
    } else {
      context.memory().release(reserved - bytes);
    }
    reserved = bytes;
  }
}
