package dev.inlay.lake.text.sorted;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.condition.Verdict;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.Segments;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.LazyRangeReader;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.Quoting;
import dev.inlay.lake.text.Records;
import dev.inlay.lake.text.Syntax;
import dev.inlay.lake.text.TextContents;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * Finds where some keys can lie in a sorted text. The records seen so far cut it into pieces, each
 * with bounds on its keys. Every round probes the pieces that are large and hold both wanted keys
 * and others, so one search serves a point, a list and a range alike.
 */
public final class SortedSearch {
  /** A piece of up to so many windows is read, since more probes would save little. */
  private static final int WINDOWS_WORTH_READING = 8;

  private static final int PIECES_PER_ROUND_TRIP = 16;

  private static final int MIN_REMOTE_WAYS = 4;
  private static final int MAX_REMOTE_WAYS = 32;

  private final SortKeyColumn key;
  private final ValueSet wanted;
  private final StoredFile file;
  private final ByteRange all;

  /** Into how many parts a round cuts a remote piece at most. */
  private final long remoteWays;

  private Landmarks seen;

  /**
   * The text must be addressable, and the keys be of the column's type in the file.
   *
   * @param files about how many are searched at once, and so share the requests of a round
   */
  public SortedSearch(
      TextContents contents, FileColumn column, ValueSet wanted, long files, QueryContext context) {
    this.remoteWays =
        Math.max(MIN_REMOTE_WAYS, Math.min(MAX_REMOTE_WAYS, Background.REQUESTS_AT_ONCE / files));
    this.key = new SortKeyColumn(contents, column, context);
    this.wanted = wanted;
    this.file = contents.text().file();
    this.all = new ByteRange(contents.syntax().start(), file.size());
    this.seen = new Landmarks(key);
  }

  /** Ranges of whole records, in order, which hold every record that has a wanted key. */
  public List<ByteRange> run() {
    try (RangeReader input = new LazyRangeReader(file, key.context())) {
      narrow(new Prober(key, input));
    } catch (InlayException e) {
      key.context().cancellation().check();
      if (key.contents().syntax().quoting() == null || e.code() == ErrorCode.CANCELLED) {
        throw e;
      }
      // A probe may have begun within quotes. Reading from the start meets any true fault again.
      seen = new Landmarks(key);
    }
    List<ByteRange> ranges = new ArrayList<>();
    for (ByteRange piece : seen.cut(all)) {
      if (wanted.judge(seen.possible(piece)) != Verdict.NO_ROWS) {
        int last = ranges.size() - 1;
        boolean follows = last >= 0 && ranges.get(last).end() == piece.start();
        ranges.add(follows ? new ByteRange(ranges.remove(last).start(), piece.end()) : piece);
      }
    }
    return ranges;
  }

  /** The records of one of those ranges, which are checked for order as they are parsed. */
  public Segments segments(ByteRange range, List<FileColumn> columns) {
    Syntax syntax = key.contents().syntax();
    Landmarks known = seen;
    Function<Chunk, Records> parser =
        chunk -> {
          Records records = syntax.parse(chunk, columns);
          if (range.start() > all.start()) {
            requireBalancedQuotes(chunk, records);
          }
          known.add(key.landmarks(chunk, records));
          return records;
        };
    return key.contents().segments(range, parser, key.context());
  }

  private void narrow(Prober prober) {
    long small =
        Math.max(
            (long) WINDOWS_WORTH_READING * prober.windowBytes(),
            file.storage().roundTripBytes() / PIECES_PER_ROUND_TRIP);
    if (all.length() <= 2 * small) {
      return;
    }
    // Long records can leave a piece as it was.
    Set<ByteRange> tried = new HashSet<>();
    List<Long> offsets = new ArrayList<>(List.of(all.start(), all.end() - prober.windowBytes()));
    offsets.addAll(divide(all, small));
    while (!offsets.isEmpty() && !seen.hasOnlyNulls()) {
      Background.mapIf(file.storage().isRemote(), offsets, prober::probe).forEach(seen::add);
      offsets = new ArrayList<>();
      for (ByteRange piece : seen.cut(all)) {
        if (isWorthProbing(piece, small) && tried.add(piece)) {
          offsets.addAll(divide(piece, small));
        }
      }
    }
  }

  /** With a wanted key for each small part of it, most of a piece would be read anyway. */
  private boolean isWorthProbing(ByteRange piece, long small) {
    ValueSet possible = seen.possible(piece);
    return wanted.judge(possible) == Verdict.UNKNOWN
        && piece.length() > small * Math.max(1, wanted.intersect(possible).ranges().size());
  }

  /** Remote pieces take the fewest rounds that they can, and then the fewest probes. */
  private List<Long> divide(ByteRange piece, long small) {
    double parts = (double) piece.length() / small;
    double rounds = Math.ceil(Math.log(parts) / Math.log((double) remoteWays));
    long ways = file.storage().isRemote() ? (long) Math.ceil(Math.pow(parts, 1 / rounds)) : 2;
    return LongStream.range(1, ways)
        .mapToObj(i -> piece.start() + piece.length() / ways * i)
        .toList();
  }

  /** A quote that closes nothing shows that the search may have ended within a long value. */
  private void requireBalancedQuotes(Chunk chunk, Records records) {
    Quoting quoting = key.contents().syntax().quoting();
    for (int row = 0; quoting != null && row < records.rows(); row++) {
      if (!quoting.isBalanced(chunk.bytes(), records.start(row), records.end(row))) {
        throw new InlayException(
            ErrorCode.UNSUPPORTED,
            chunk.place(records.start(row))
                + ": a quote has no partner, so a search by sorted_by cannot tell where records"
                + " start. Use CREATE INDEX in its place, or set the option quote to '' if quotes"
                + " are plain text");
      }
    }
  }
}
