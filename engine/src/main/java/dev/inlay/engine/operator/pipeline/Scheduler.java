package dev.inlay.engine.operator.pipeline;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Workers;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads splits on several threads and returns their batches, and their first failure, in split
 * order.
 *
 * <p>Work is done in short turns: claim a split, or read one batch of one. The caller takes turns
 * whenever it would otherwise wait, so it needs no helper to make progress. A helper that finds no
 * turn to take leaves, with any open reader parked in its task, and is called back when there is
 * one. It also leaves after a turn if other work is waiting for a thread, and queues behind that.
 */
public final class Scheduler implements BatchReader {
  public static final long ALL_ROWS = Long.MAX_VALUE;

  /** Waking a thread costs about as much as decoding this many rows. */
  private static final long ROWS_WORTH_A_HELPER = 8192;

  /** Room for each helper to decode a typical row group while the caller is on an earlier one. */
  private static final long QUEUE_BYTES_PER_THREAD = 12L << 20;

  private static final int QUEUE_SHARE_OF_BUDGET = 8;

  /** The first task may queue this many batches even when later tasks have filled the queue. */
  private static final int FIRST_TASK_BATCHES = 2;

  private final Splits splits;
  private final long wantedRows;
  private final OperatorContext context;
  private final long queueLimit;

  /**
   * In split order: the tasks that the caller has yet to get past, and those that have work left.
   */
  private final Deque<Task> undelivered = new ArrayDeque<>();

  private final Deque<Task> unfinished = new ArrayDeque<>();

  private long queuedBytes;
  private long claimedRows;
  private long finishedRows;
  private long producedRows;
  private int admittedTasks;
  private int helpers;
  private boolean helperCalled;
  private boolean exhausted;
  private boolean failed;
  private boolean closed;

  /** A helper's failure outside any task, after which the queues cannot be trusted. */
  private @Nullable Throwable breakdown;

  /**
   * {@code wantedRows} is how many rows the caller is likely to read, which limits reading ahead.
   */
  public Scheduler(Splits splits, long wantedRows, OperatorContext context) {
    this.splits = splits;
    this.wantedRows = wantedRows;
    this.context = context;
    this.queueLimit =
        Math.min(
            QUEUE_BYTES_PER_THREAD * context.query().threads(),
            context.query().memory().limit() / QUEUE_SHARE_OF_BUDGET);
  }

  @Override
  public @Nullable Batch next() {
    while (true) {
      context.checkCancelled();
      Task task;
      synchronized (this) {
        rethrow(breakdown);
        Task first = undelivered.peek();
        if (closed || (first == null && exhausted)) {
          return null;
        }
        if (first != null && !first.outputs.isEmpty()) {
          return deliver(first.outputs.remove());
        }
        if (first != null && first.finished) {
          rethrow(first.failure);
          undelivered.remove();
          continue;
        }
        task = takeTurn();
        if (task == null) {
          awaitChange();
          continue;
        }
      }
      run(task);
    }
  }

  /** Waits for the turns under way, so that nothing is open or counting once this returns. */
  @Override
  public void close() {
    List<Task> open;
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      awaitHelpers();
      open = new ArrayList<>(unfinished);
      unfinished.clear();
      undelivered.clear();
      context.memory().repay(queuedBytes);
      open.forEach(this::dismiss);
    }
    Throwable failure = null;
    try (splits) {
      for (Task task : open) {
        failure = closeReader(task, failure);
      }
      rethrow(failure);
    }
  }

  private Batch deliver(Task.Output output) {
    queuedBytes -= output.bytes();
    context.memory().repay(output.bytes());
    callHelper();
    return output.batch();
  }

  private @Nullable Task takeTurn() {
    Task task = nextRunnable();
    if (task != null) {
      task.running = true;
      callHelper();
    }
    return task;
  }

  /** The earliest task that no thread is running, if it may run; a new one if all are running. */
  private @Nullable Task nextRunnable() {
    for (Task task : unfinished) {
      if (!task.running) {
        return hasRoom(task) && admit(task) ? task : null;
      }
    }
    boolean claiming = !unfinished.isEmpty() && unfinished.getLast().split == null;
    if (exhausted || claiming) {
      return null;
    }
    Task task = new Task();
    unfinished.add(task);
    undelivered.add(task);
    return hasRoom(task) ? task : null;
  }

  private boolean hasRoom(Task task) {
    return (queueHasRoom() && !hasEnough())
        || (task == undelivered.peek() && task.outputs.size() < FIRST_TASK_BATCHES);
  }

  /** Nobody may ever come for these batches, so a queue takes less as the JVM's others fill. */
  private boolean queueHasRoom() {
    return queuedBytes < queueLimit
        && queuedBytes <= context.query().memory().spareInJvm() / QUEUE_SHARE_OF_BUDGET;
  }

  private boolean hasEnough() {
    return failed || producedRows >= wantedRows;
  }

  /**
   * Sets aside a split's memory. Tasks are admitted in order, so the first never waits for another.
   */
  private boolean admit(Task task) {
    if (task.split == null || task.admitted) {
      return true;
    }
    if (admittedTasks == 0) {
      context.memory().borrow(task.split.memory());
    } else if (!context.memory().tryBorrow(task.split.memory())) {
      return false;
    }
    task.admitted = true;
    admittedTasks++;
    return true;
  }

  private void dismiss(Task task) {
    if (task.admitted) {
      admittedTasks--;
      context.memory().repay(requireNonNull(task.split).memory());
    }
  }

  /** Under a limit, help is wanted only once the splits claimed cannot, or did not, reach it. */
  private boolean wantsHelp() {
    return !closed
        && !hasEnough()
        && (claimedRows < wantedRows ? claimedRows : finishedRows) > ROWS_WORTH_A_HELPER;
  }

  /** Calls one helper at a time: each calls the next if it leaves work over. */
  private void callHelper() {
    callHelper(helpers);
  }

  private void callHelper(int staying) {
    if (!helperCalled
        && staying < context.query().threads() - 1
        && wantsHelp()
        && nextRunnable() != null) {
      helperCalled = true;
      Workers.compute().execute(this::help);
    }
  }

  private void help() {
    synchronized (this) {
      helperCalled = false;
      helpers++;
    }
    try {
      for (Task task = takeTurnOrLeave(); task != null; task = takeAnotherTurnOrLeave()) {
        run(task);
      }
    } catch (RuntimeException | Error e) {
      synchronized (this) {
        breakdown = e;
        leave();
      }
    }
  }

  private synchronized @Nullable Task takeTurnOrLeave() {
    Task task = wantsHelp() ? takeTurn() : null;
    if (task == null) {
      leave();
    }
    return task;
  }

  private synchronized @Nullable Task takeAnotherTurnOrLeave() {
    if (!Workers.computeIsWanted()) {
      return takeTurnOrLeave();
    }
    // If this fails, the helper has not left yet, as its handler expects.
    callHelper(helpers - 1);
    leave();
    return null;
  }

  private synchronized void leave() {
    helpers--;
    notifyAll();
  }

  private void run(Task task) {
    try {
      if (task.split == null) {
        claimed(task, splits.next());
      } else {
        advanced(task, task.advance());
      }
    } catch (Throwable e) {
      finish(task, closeReader(task, e));
    }
  }

  private synchronized void claimed(Task task, @Nullable Split split) {
    task.split = split;
    if (split == null) {
      exhausted = true;
      finish(task, null);
    } else {
      claimedRows += split.rows();
      endTurn(task);
    }
  }

  private synchronized void advanced(Task task, Task.@Nullable Output output) {
    if (output == null) {
      finishedRows += requireNonNull(task.split).rows();
      finish(task, null);
      return;
    }
    task.outputs.add(output);
    producedRows += output.batch().size();
    queuedBytes += output.bytes();
    context.memory().borrow(output.bytes());
    endTurn(task);
  }

  private synchronized void finish(Task task, @Nullable Throwable failure) {
    task.finished = true;
    task.failure = failure;
    failed |= failure != null;
    exhausted |= failed;
    unfinished.remove(task);
    dismiss(task);
    if (failure == null && task.outputs.isEmpty()) {
      // Any number of splits may come to nothing behind one that is slow.
      undelivered.removeLastOccurrence(task);
    }
    endTurn(task);
  }

  private synchronized void endTurn(Task task) {
    task.running = false;
    notifyAll();
  }

  @SuppressWarnings("WaitNotInLoop") // The caller loops.
  private synchronized void awaitChange() {
    try {
      wait();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InlayException(ErrorCode.CANCELLED, "The statement's thread was interrupted", e);
    }
  }

  private synchronized void awaitHelpers() {
    boolean interrupted = false;
    while (helpers > 0) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
        context.query().cancellation().cancel(); // A helper's turn may be a whole sort.
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns the earlier failure if there was one, else any failure to close. */
  private static @Nullable Throwable closeReader(Task task, @Nullable Throwable earlier) {
    try {
      task.closeReader();
      return earlier;
    } catch (RuntimeException | Error e) {
      return earlier != null ? earlier : e;
    }
  }

  private static void rethrow(@Nullable Throwable failure) {
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw new InlayException(ErrorCode.INTERNAL, "A scan failed: " + failure, failure);
    }
  }
}
