package dev.inlay.lake.fetch;

import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayDeque;
import java.util.Deque;

/** A planned range that one reader goes through from start to end. The fetcher's lock guards it. */
final class Span {
  final StoredFile file;
  final ByteRange range;

  /** Its reader's place in the scan. */
  final long order;

  /** What lies past this is fetched only if reading gets there. */
  final long eagerEnd;

  /** The pieces that hold what has not been passed yet, in order. */
  final Deque<Piece> pieces = new ArrayDeque<>(2);

  /** Whether it is worth no gap that is much longer than itself. */
  final boolean apart;

  boolean overran;

  Span(StoredFile file, ByteRange range, long order, long eagerEnd, boolean apart) {
    this.file = file;
    this.range = range;
    this.order = order;
    this.eagerEnd = eagerEnd;
    this.apart = apart;
  }
}
