package dev.inlay.lake.text.sorted;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.cache.BufferPool;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.Quoting;
import dev.inlay.lake.text.Syntax;
import java.util.List;

/** Reads the keys of a few records at any offset of a file. Any thread may call it. */
final class Prober {
  private static final int MIN_WINDOW_BYTES = 2 << 10;

  /** A quoted value of many lines shows itself only if a window reaches its end. */
  private static final int MIN_QUOTED_WINDOW_BYTES = 8 << 10;

  private static final int MAX_WINDOW_BYTES = 1 << 20;
  private static final int RECORDS_PER_WINDOW = 4;
  private static final int BYTES_PER_LANDMARK = 64;

  private final SortKeyColumn key;
  private final Syntax syntax;
  private final StoredFile file;
  private final RangeReader input;
  private final int windowBytes;

  /** All that decides what a probe sees. */
  private final List<Object> reading;

  /** Every search of a file starts with the same probes, so they are kept. */
  private record Probed(List<Object> reading, List<Landmark> seen) implements FileCache.Values {
    @Override
    public long retainedBytes() {
      return seen.stream()
          .mapToLong(
              each -> BYTES_PER_LANDMARK + (each.key() instanceof Bytes text ? text.length() : 0))
          .sum();
    }
  }

  Prober(SortKeyColumn key, RangeReader input) {
    this.key = key;
    this.syntax = key.contents().syntax();
    this.file = key.contents().text().file();
    this.input = input;
    long least = syntax.quoting() == null ? MIN_WINDOW_BYTES : MIN_QUOTED_WINDOW_BYTES;
    long typical = (long) RECORDS_PER_WINDOW * syntax.recordBytes();
    this.windowBytes = (int) Math.min(MAX_WINDOW_BYTES, Math.max(least, typical));
    this.reading = List.of(key.contents().footerHash(), key.column().along(syntax.fields()));
  }

  int windowBytes() {
    return windowBytes;
  }

  /** Some records after an offset, or none if they are too long. */
  List<Landmark> probe(long offset) {
    Probed known = FileCache.find(file, Probed.class, offset);
    if (known != null && known.reading().equals(reading)) {
      return known.seen();
    }
    file.storage().awaitSettled(file);
    List<Landmark> seen = List.of();
    for (long length = windowBytes; seen.isEmpty() && length <= MAX_WINDOW_BYTES; length *= 4) {
      key.context().cancellation().check();
      seen = read(new ByteRange(offset, Math.min(file.size(), offset + length)));
      if (offset + length >= file.size()) {
        break;
      }
    }
    FileCache.put(file, offset, new Probed(reading, seen));
    return seen;
  }

  private List<Landmark> read(ByteRange window) {
    int length = (int) window.length();
    byte[] bytes = new byte[length + 1 + BufferPool.SLACK];
    input.read(window.start(), bytes, 0, length);
    boolean isLast = window.end() == file.size();
    if (isLast && bytes[length - 1] != '\n') {
      bytes[length++] = '\n';
    }
    int from = window.start() == syntax.start() ? 0 : afterLine(bytes, 0, length);
    int to = from;
    for (int end;
        to < length && bytes[(end = afterLine(bytes, to, length)) - 1] == '\n';
        to = end) {
      requireWholeRecord(bytes, to, end, window);
    }
    if (from == to) {
      return List.of();
    }
    System.arraycopy(bytes, from, bytes, 0, to - from);
    Chunk chunk =
        new Chunk(key.contents().text(), bytes, to - from, window.start() + from, key.context());
    List<Landmark> seen = key.landmarks(chunk, syntax.parse(chunk, List.of(key.column())));
    if (isLast && !seen.isEmpty()) {
      // Nothing follows the last record, so its key also bounds what does.
      seen.add(new Landmark(file.size(), seen.get(seen.size() - 1).key()));
    }
    return seen;
  }

  private void requireWholeRecord(byte[] bytes, int from, int to, ByteRange window) {
    Quoting quoting = syntax.quoting();
    if (quoting != null && !quoting.isBalanced(bytes, from, to)) {
      throw new InlayException(
          ErrorCode.CORRUPT_FILE,
          "%s has a line that is no whole record at byte %s"
              .formatted(file.path(), window.start() + from));
    }
  }

  private static int afterLine(byte[] bytes, int from, int length) {
    int at = from;
    while (at < length - 1 && bytes[at] != '\n') {
      at++;
    }
    return at + 1;
  }
}
