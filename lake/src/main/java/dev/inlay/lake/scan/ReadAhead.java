package dev.inlay.lake.scan;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.lake.fetch.Fetcher;
import dev.inlay.lake.storage.Background;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The splits of a remote table. A thread in the background runs ahead of the readers, through the
 * listing and the footers, and starts fetching each row group as soon as it is known to be needed.
 */
final class ReadAhead implements Splits {
  /** The window opens wider as splits are taken, so a scan that stops early has wasted little. */
  private static final long FIRST_WINDOW_BYTES = 16 << 20;

  private static final int MAX_SPLITS_AHEAD = 512;
  private static final long MILLIS_BETWEEN_CHECKS = 20;

  private final QueryContext context;
  private final Fetcher fetcher;
  private final FetchPolicy policy;
  private final Splits source;

  /** Splits whose first ranges have yet to be dispatched. Only the filling thread uses these. */
  private final List<Split> pending = new ArrayList<>();

  private final Deque<Split> ready = new ArrayDeque<>();
  private long window = FIRST_WINDOW_BYTES;
  private long bytesAhead;
  private int splitsAhead;
  private @Nullable Background<Boolean> filling;

  /** From when a filling is asked for until it ends. */
  private boolean fillingIsDue;

  private boolean isFilling;
  private boolean ended;

  /**
   * @param scan has a context of its own, which closing cancels
   * @param source makes the splits, given what to run before each wait for a file
   */
  ReadAhead(ScanState scan, Function<Runnable, Splits> source) {
    this.context = scan.context();
    this.fetcher = new Fetcher(context);
    this.policy = new FetchPolicy(scan.request());
    this.source = source.apply(this::dispatch);
  }

  @Override
  public @Nullable Split next() {
    for (Background<Boolean> overdue = awaitSplit(); overdue != null; overdue = awaitSplit()) {
      overdue.takeOver();
    }
    Split split = take();
    if (split == null) {
      // This reports the failure, if that is what ended the splits.
      requireNonNull(filling).await();
      return null;
    }
    if (policy.turnedHopeful()) {
      for (Split later : queued()) {
        if (later instanceof RemoteSplit remote) {
          remote.reconsider();
        }
      }
    }
    return split;
  }

  @Override
  public void close() {
    fetcher.close();
    synchronized (this) {
      ended = true;
      // Only for one that has begun: the threads may all be waiting for other statements' servers.
      Monitors.awaitWhile(this, () -> isFilling);
    }
    source.close();
  }

  /**
   * Waits for a split or the end. Returns the filling instead if no thread has come to it, so that
   * a slow server of other statements does not hold up this one.
   */
  private synchronized @Nullable Background<Boolean> awaitSplit() {
    refill();
    for (boolean waited = false; ready.isEmpty() && !ended; waited = true) {
      if (waited && !isFilling) {
        return filling;
      }
      awaitChange();
    }
    return null;
  }

  private synchronized @Nullable Split take() {
    Split split = ready.poll();
    if (split != null) {
      bytesAhead -= bytes(split);
      splitsAhead--;
      window = Math.min(fetcher.allowance(), window + bytes(split));
      refill();
    }
    return split;
  }

  private synchronized List<Split> queued() {
    return List.copyOf(ready);
  }

  /** Waiting until half is gone lets the ranges of many row groups share requests. */
  private void refill() {
    if (!ended
        && !fillingIsDue
        && bytesAhead <= window / 2
        && splitsAhead <= MAX_SPLITS_AHEAD / 2) {
      fillingIsDue = true;
      filling = new Background<>(this::fill);
    }
  }

  private boolean fill() {
    boolean more = false;
    try {
      more = beginFilling() && addWhileThereIsRoom();
      return more;
    } finally {
      endFilling(more);
    }
  }

  private synchronized boolean beginFilling() {
    isFilling = !ended;
    return isFilling;
  }

  private synchronized void endFilling(boolean more) {
    ended |= !more;
    isFilling = false;
    fillingIsDue = false;
    notifyAll();
    refill();
  }

  /** Says whether there may be more. The splits before a failure are still handed out. */
  private boolean addWhileThereIsRoom() {
    try {
      Split split;
      do {
        split = source.next();
      } while (split != null && add(split));
      return split != null;
    } finally {
      dispatch();
    }
  }

  /** Says whether there is room for another. */
  private boolean add(Split split) {
    Split planned = plan(split);
    pending.add(planned);
    synchronized (this) {
      bytesAhead += bytes(planned);
      splitsAhead++;
      return !ended && bytesAhead < window && splitsAhead < MAX_SPLITS_AHEAD;
    }
  }

  private Split plan(Split split) {
    if (split instanceof RowGroupSplit rows && rows.candidate().file().storage().isRemote()) {
      return new RemoteSplit(rows, fetcher.reader(rows.candidate().file()), policy);
    }
    return split instanceof SegmentSplit records && records.file().file().storage().isRemote()
        ? records.plannedBy(fetcher)
        : split;
  }

  private void dispatch() {
    if (!pending.isEmpty()) {
      fetcher.dispatch();
      for (Split split : pending) {
        if (split instanceof RemoteSplit remote) {
          remote.start();
        }
      }
      synchronized (this) {
        ready.addAll(pending);
        notifyAll();
      }
      pending.clear();
    }
  }

  @SuppressWarnings("WaitNotInLoop") // The caller loops.
  private synchronized void awaitChange() {
    context.cancellation().check();
    try {
      wait(MILLIS_BETWEEN_CHECKS);
    } catch (InterruptedException e) {
      throw Background.interrupted(e);
    }
  }

  private static long bytes(Split split) {
    if (split instanceof SegmentSplit records) {
      return records.bytesAhead();
    }
    return split instanceof RemoteSplit remote ? remote.firstBytes() : 0;
  }
}
