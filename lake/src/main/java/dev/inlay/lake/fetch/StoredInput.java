package dev.inlay.lake.fetch;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.LazyRangeReader;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.io.InputStream;

/** A file's bytes in order. Each read is one of the storage, so small ones need a buffer. */
public final class StoredInput extends InputStream {
  private final RangeReader reader;
  private final long end;
  private final Runnable onClose;
  private long position;

  /** Closing it leaves the reader open. */
  public StoredInput(RangeReader reader, ByteRange range) {
    this(reader, range, () -> {});
  }

  private StoredInput(RangeReader reader, ByteRange range, Runnable onClose) {
    this.reader = reader;
    this.position = range.start();
    this.end = range.end();
    this.onClose = onClose;
  }

  /** All of a file. One that is remote is fetched ahead, once the reader has passed its start. */
  public static StoredInput of(StoredFile file, QueryContext context) {
    return of(file, new ByteRange(0, file.size()), context);
  }

  /** The same for a part of it. */
  public static StoredInput of(StoredFile file, ByteRange range, QueryContext context) {
    if (!file.storage().isRemote()) {
      RangeReader reader = new LazyRangeReader(file, context);
      return new StoredInput(reader, range, reader::close);
    }
    Fetcher fetcher = new Fetcher(context.stoppable());
    PlannedReader reader = fetcher.reader(file);
    reader.plan(range, 0);
    return new StoredInput(reader, range, fetcher::close);
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int at, int length) {
    if (position == end) {
      return -1;
    }
    int count = (int) Math.min(length, end - position);
    reader.read(position, into, at, count);
    position += count;
    return count;
  }

  /** Exact, because {@code GZIPInputStream} looks for another member only if this is positive. */
  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, end - position);
  }

  @Override
  public void close() {
    onClose.run();
  }
}
