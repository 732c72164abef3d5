package dev.inlay.lake.fetch;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the ranges that one scan has planned, in the order in which they will be needed, while
 * earlier ones are decoded. What is held ahead is bounded in bytes. A piece that a reader waits for
 * is fetched whatever the bounds, so no reader depends on another. So are the next pieces of its
 * other columns, which would otherwise come one round trip after another.
 */
public final class Fetcher implements AutoCloseable {
  private static final int MAX_REQUESTS = 64;

  /** Tiny ones cost only their round trip, so a lookup's may all share one. */
  private static final int MAX_TINY_REQUESTS = 2 * Background.REQUESTS_AT_ONCE;

  private static final long MAX_BYTES = 128 << 20;
  private static final int PIECES_PER_HURRIED_SPAN = 2;
  private static final int SHARE_OF_MEMORY = 8;
  private static final long MAX_BYTES_OF_JVM = Runtime.getRuntime().maxMemory() / SHARE_OF_MEMORY;

  /** Held weakly, so that a result which is dropped without closing gives up its share. */
  private static final Set<Fetcher> OPEN = Collections.newSetFromMap(new WeakHashMap<>());

  private final QueryContext context;
  private final long allowance;
  private final List<Span> planned = new ArrayList<>();
  private final Queue<Piece> waiting = new PriorityQueue<>(Piece.BY_NEED);
  private final Queue<Piece> urgent = new ArrayDeque<>();
  private final Set<Piece> inFlight = new HashSet<>();
  private final AtomicLong heldBytes = new AtomicLong();
  private long readers;
  private int keptApart;
  private boolean closed;

  /** Closing the fetcher cancels the context, so it must be the scan's own. */
  public Fetcher(QueryContext context) {
    this.context = context;
    this.allowance = Math.min(MAX_BYTES, context.memory().share() / SHARE_OF_MEMORY);
    synchronized (OPEN) {
      OPEN.add(this);
    }
  }

  /** The most bytes that are fetched ahead. */
  public long allowance() {
    return allowance;
  }

  /** A reader whose ranges come after those of the readers made before it. */
  public synchronized PlannedReader reader(StoredFile file) {
    return new PlannedReader(file, readers++, this, context);
  }

  /** Starts on the ranges planned since the last call. Only those can share a request. */
  public synchronized void dispatch() {
    if (!planned.isEmpty()) {
      Piece.cover(planned).stream().filter(piece -> piece.eager).forEach(waiting::add);
      planned.clear();
      requestAhead();
    }
  }

  /** Stops every request. No buffer goes back to the pool, since a reader may still be at it. */
  @Override
  public synchronized void close() {
    context.cancellation().cancel();
    hold(-heldBytes.get());
    closed = true;
    synchronized (OPEN) {
      OPEN.remove(this);
    }
  }

  /** Whether so many more ranges still fit in one round, so that merging them would save none. */
  synchronized boolean keepsApart(int ranges) {
    boolean fits = ranges <= MAX_TINY_REQUESTS - keptApart;
    keptApart += fits ? ranges : 0;
    return fits;
  }

  synchronized void add(Span span) {
    planned.add(span);
  }

  /**
   * Requests the piece of a span that holds a position, and lets go of those before. Returns null
   * if the position has been passed. The caller must release the piece.
   *
   * @param beside all the spans of its reader
   */
  synchronized @Nullable Piece reach(Span span, long position, Collection<Span> beside) {
    if (span.pieces.isEmpty()) {
      dispatch();
    }
    while (span.pieces.size() > 1 && span.pieces.element().end <= position) {
      release(span.pieces.remove());
    }
    Piece piece = span.pieces.peek();
    if (piece == null || position < piece.start) {
      return null;
    }
    boolean late = piece.transfer == null;
    request(piece);
    piece.users++;
    if (!piece.eager && !span.overran) {
      span.overran = true;
      span.pieces.stream().filter(later -> !later.eager).forEach(waiting::add);
    }
    if (late) {
      hurry(beside);
    }
    return piece;
  }

  synchronized void release(Piece piece) {
    if (--piece.users == 0 && piece.transfer != null) {
      piece.transfer.discard();
      piece.transfer = null;
      inFlight.remove(piece);
      hold(-piece.length());
      requestAhead();
    }
  }

  synchronized void drop(Span span) {
    if (span.pieces.isEmpty()) {
      planned.remove(span);
    }
    while (!span.pieces.isEmpty()) {
      release(span.pieces.removeLast());
    }
  }

  /**
   * The memory for a whole row group is set aside before it is read, so these pieces need none of
   * the allowance. One span may overrun by chance, but two suggest that the rest will.
   */
  private void hurry(Collection<Span> spans) {
    boolean guessedLow = spans.stream().filter(span -> span.overran).count() > 1;
    for (Span span : spans) {
      span.pieces.stream()
          .limit(PIECES_PER_HURRIED_SPAN)
          .filter(piece -> piece.transfer == null && (piece.eager || guessedLow))
          .forEach(urgent::add);
    }
    requestAhead();
  }

  private void requestAhead() {
    while (!closed && !urgent.isEmpty() && hasRoomFor(urgent.element())) {
      Piece piece = urgent.remove();
      if (piece.users > 0) {
        request(piece);
      }
    }
    while (!closed && !waiting.isEmpty() && hasRoomFor(waiting.element())) {
      Piece piece = waiting.element();
      if (piece.users > 0 && piece.transfer == null) {
        if (heldBytes.get() + piece.length() > allowance || heldByAll() > MAX_BYTES_OF_JVM) {
          return;
        }
        request(piece);
      }
      waiting.remove();
    }
  }

  private boolean hasRoomFor(Piece piece) {
    return inFlight.size() < (piece.isTiny() ? MAX_TINY_REQUESTS : MAX_REQUESTS);
  }

  private void request(Piece piece) {
    if (piece.transfer == null) {
      hold(piece.length());
      inFlight.add(piece);
      piece.transfer = new Transfer(piece, context, this::ended);
    }
  }

  private synchronized void ended(Piece piece) {
    inFlight.remove(piece);
    requestAhead();
  }

  private void hold(long bytes) {
    if (!closed) {
      heldBytes.addAndGet(bytes);
      context.memory().reserve(bytes);
    }
  }

  private static long heldByAll() {
    synchronized (OPEN) {
      return OPEN.stream().mapToLong(fetcher -> fetcher.heldBytes.get()).sum();
    }
  }
}
