package dev.inlay.lake.fetch;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads a remote file from ranges that were planned beforehand. Any other read is right too, but
 * costs a round trip. Several threads may read at once.
 */
public final class PlannedReader implements RangeReader {

  private final StoredFile file;
  private final long order;
  private final Fetcher fetcher;
  private final QueryContext context;
  private final Tail tail;

  /** By start. None overlaps another. */
  private final NavigableMap<Long, Span> spans = new ConcurrentSkipListMap<>();

  PlannedReader(StoredFile file, long order, Fetcher fetcher, QueryContext context) {
    this.file = file;
    this.order = order;
    this.fetcher = fetcher;
    this.context = context;
    this.tail = Tail.known(file, context);
  }

  /**
   * Says that a range will be read from its start on, for the fetcher's next dispatch. One thread
   * plans at a time.
   *
   * @param share how much of it, up to 1, is likely to be read
   */
  public void plan(ByteRange range, double share) {
    plan(range, share, false);
  }

  /**
   * Plans scattered ranges, such as the records of a lookup. While a scan's fit in one round, what
   * lies between them is not fetched.
   */
  public void planScattered(List<ByteRange> ranges) {
    boolean apart = ranges.size() > 1 && fetcher.keepsApart(ranges.size());
    ranges.forEach(range -> plan(range, 1, apart));
  }

  /** Plans a range that shares no request with a distant one. */
  public void planApart(ByteRange range) {
    plan(range, 1, true);
  }

  private void plan(ByteRange range, double share, boolean apart) {
    long end = Math.min(range.end(), file.size());
    long from = range.start();
    while (from < end && tail.atHand(from) == 0) {
      Span known = spanAt(from);
      if (known == null) {
        long to = Math.min(end, Objects.requireNonNullElse(spans.higherKey(from), end));
        long eager =
            Math.max(file.storage().roundTripBytes(), (long) Math.ceil(share * (to - from)));
        known = new Span(file, new ByteRange(from, to), order, Math.min(to, from + eager), apart);
        spans.put(from, known);
        fetcher.add(known);
      }
      from = known.range.end();
    }
  }

  /** See {@link Fetcher#dispatch}. */
  public void dispatch() {
    fetcher.dispatch();
  }

  @Override
  public long atHand(long position) {
    Span span = spanAt(position);
    long end =
        span == null ? position : position < span.eagerEnd ? span.eagerEnd : span.range.end();
    return Math.max(tail.atHand(position), end - position);
  }

  @Override
  public void read(long position, byte[] into, int at, int length) {
    file.checkRange(position, length);
    for (int done = 0; done < length; ) {
      done += readSome(position + done, into, at + done, length - done);
    }
  }

  @Override
  public void close() {
    spans.values().forEach(fetcher::drop);
    spans.clear();
  }

  private int readSome(long position, byte[] into, int at, int length) {
    if (tail.atHand(position) > 0) {
      tail.read(position, into, at, length);
      return length;
    }
    Span span = spanAt(position);
    Piece piece = span == null ? null : fetcher.reach(span, position, spans.values());
    if (span == null || piece == null) {
      try (RangeReader reader = file.open(context)) {
        reader.read(position, into, at, length);
      }
      return length;
    }
    try {
      int count = (int) Math.min(length, Math.min(piece.end, span.range.end()) - position);
      byte[] bytes = requireNonNull(piece.transfer).await();
      System.arraycopy(bytes, (int) (position - piece.start), into, at, count);
      return count;
    } finally {
      fetcher.release(piece);
    }
  }

  private @Nullable Span spanAt(long position) {
    Map.Entry<Long, Span> before = spans.floorEntry(position);
    return before != null && position < before.getValue().range.end() ? before.getValue() : null;
  }
}
