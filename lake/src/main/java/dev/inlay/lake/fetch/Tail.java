package dev.inlay.lake.fetch;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The end of a remote file, fetched in one request on the guess that it holds the footer. Bloom
 * filters and page indexes often come with it, and all of a tiny file.
 */
public record Tail(long start, byte[] bytes) implements RangeReader, FileCache.Values {
  /** A footer grows with its file. */
  private static final int SHARE_OF_FILE = 512;

  /** The most that one execution keeps of files that it has whole. */
  private static final long MAX_WHOLE_BYTES = 16 << 20;

  private record WholeFiles(Map<StoredFile, Tail> files, AtomicLong bytes) {}

  public static Tail fetch(StoredFile file, RangeReader reader) {
    int roundTrip = file.storage().roundTripBytes();
    long guess = Math.max(roundTrip / 16, Math.min(roundTrip / 2, file.size() / SHARE_OF_FILE));
    return fetch(file, reader, guess);
  }

  /** This many bytes, or the whole file. */
  public static Tail fetch(StoredFile file, RangeReader reader, long length) {
    byte[] bytes = new byte[(int) Math.min(file.size(), length)];
    reader.read(file.size() - bytes.length, bytes, 0, bytes.length);
    return new Tail(file.size() - bytes.length, bytes);
  }

  /** What is cached of the file's end, which may be nothing. */
  public static Tail cached(StoredFile file) {
    Tail tail = FileCache.find(file, Tail.class, 0);
    return tail == null ? new Tail(file.size(), new byte[0]) : tail;
  }

  /** The same, or the whole file if this execution has it. */
  static Tail known(StoredFile file, QueryContext context) {
    Tail whole = wholeFiles(context).files().get(file);
    return whole == null ? cached(file) : whole;
  }

  /** Caches what lies from a position on. It must be past the data pages, which no cache holds. */
  public void cacheFrom(long position, StoredFile file) {
    int from = (int) Math.max(0, position - start);
    FileCache.put(file, 0, new Tail(start + from, Arrays.copyOfRange(bytes, from, bytes.length)));
  }

  /** Spares this execution another request, if the tail is the whole file. */
  public void keepIfWhole(StoredFile file, QueryContext context) {
    WholeFiles kept = wholeFiles(context);
    if (start == 0 && kept.bytes().addAndGet(bytes.length) <= MAX_WHOLE_BYTES) {
      kept.files().put(file, this);
    }
  }

  /** A reader of the whole file, which asks another for what lies before the tail. */
  public RangeReader after(RangeReader rest) {
    return new RangeReader() {
      @Override
      public void read(long position, byte[] into, int at, int length) {
        int before = (int) Math.max(0, Math.min(length, start - position));
        if (before > 0) {
          rest.read(position, into, at, before);
        }
        if (before < length) {
          Tail.this.read(position + before, into, at + before, length - before);
        }
      }

      @Override
      public void close() {
        rest.close();
      }
    };
  }

  @Override
  public void read(long position, byte[] into, int at, int length) {
    System.arraycopy(bytes, (int) (position - start), into, at, length);
  }

  @Override
  public long atHand(long position) {
    return position < start ? 0 : start + bytes.length - position;
  }

  @Override
  public void close() {}

  @Override
  public long retainedBytes() {
    return bytes.length;
  }

  private static WholeFiles wholeFiles(QueryContext context) {
    return context
        .memo()
        .about(
            Tail.class,
            WholeFiles.class,
            () -> new WholeFiles(new ConcurrentHashMap<>(), new AtomicLong()));
  }
}
