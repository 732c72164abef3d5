package dev.inlay.lake.fetch;

import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one request fetches: part of a span, or several. The fetcher's lock guards it. */
final class Piece {
  /** Large enough to repay a request, and small enough that a column comes by many connections. */
  private static final int ROUND_TRIPS_PER_PIECE = 4;

  /** Requests overlap, so only a gap that costs well below a round trip is always fetched. */
  private static final int GAPS_PER_ROUND_TRIP = 4;

  /**
   * A wider one must be in proportion to what is wanted, or a narrow column would cost the file.
   */
  private static final int GAP_PER_WANTED_BYTE = 3;

  private static final int TINY_PIECES_PER_ROUND_TRIP = 64;

  /** Readers come in order, and each goes through all of its spans side by side. */
  static final Comparator<Piece> BY_NEED =
      Comparator.comparingLong((Piece piece) -> piece.order)
          .thenComparingDouble(piece -> piece.depth);

  final StoredFile file;
  final long start;
  final boolean eager;
  long end;

  /** The spans, and the reads under way, that need it. */
  int users;

  /** Null until it is requested. */
  @Nullable Transfer transfer;

  private long wantedBytes;
  private long order = Long.MAX_VALUE;

  /** How far into its span it begins, from 0 to 1. */
  private double depth = 1;

  private Piece(StoredFile file, long start, boolean eager) {
    this.file = file;
    this.start = start;
    this.end = start;
    this.eager = eager;
  }

  /** Merges near spans and splits long ones. Each span is given its pieces. */
  static List<Piece> cover(List<Span> spans) {
    Map<StoredFile, List<Span>> byFile =
        spans.stream()
            .sorted(Comparator.comparingLong(span -> span.range.start()))
            .collect(Collectors.groupingBy(span -> span.file));
    List<Piece> pieces = new ArrayList<>();
    for (List<Span> ofFile : byFile.values()) {
      Piece last = null;
      for (Span span : ofFile) {
        for (long from = span.range.start(); from < span.range.end(); from = last.end) {
          boolean eager = from < span.eagerEnd;
          long to = Math.min(from + maxBytes(span.file), eager ? span.eagerEnd : span.range.end());
          if (last == null || !last.canTake(from, to, eager, span.apart)) {
            last = new Piece(span.file, from, eager);
            pieces.add(last);
          }
          last.take(span, from, to);
        }
      }
    }
    return pieces;
  }

  int length() {
    return (int) (end - start);
  }

  boolean isTiny() {
    return length() <= file.storage().roundTripBytes() / TINY_PIECES_PER_ROUND_TRIP;
  }

  private boolean canTake(long from, long to, boolean eagerly, boolean apart) {
    return eager == eagerly
        && from >= start
        && isWorthFetching(from - end, wantedBytes + to - from, apart)
        && to - start <= maxBytes(file);
  }

  private boolean isWorthFetching(long gap, long wanted, boolean apart) {
    int roundTrip = file.storage().roundTripBytes();
    return (!apart && gap <= roundTrip / GAPS_PER_ROUND_TRIP)
        || gap <= Math.min(roundTrip, GAP_PER_WANTED_BYTE * wanted);
  }

  private static int maxBytes(StoredFile file) {
    return ROUND_TRIPS_PER_PIECE * file.storage().roundTripBytes();
  }

  private void take(Span span, long from, long to) {
    end = Math.max(end, to);
    wantedBytes += to - from;
    order = Math.min(order, span.order);
    depth = Math.min(depth, (double) (from - span.range.start()) / span.range.length());
    users++;
    span.pieces.add(this);
  }
}
