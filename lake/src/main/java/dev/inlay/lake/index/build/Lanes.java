package dev.inlay.lake.index.build;

import dev.inlay.engine.operator.Executor;
import dev.inlay.engine.operator.pipeline.Parallel;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.storage.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Shares a statement's threads and memory among the files that it indexes.
 *
 * @param remote whether the work on a file waits for round trips
 */
record Lanes(boolean remote, QueryContext context) {
  /** Every file is worth a thread, whatever its size. */
  private static final long ROWS_PER_FILE = 1 << 20;

  /** A remote file up to this size takes more waiting than work. */
  private static final long SMALL_FILE_BYTES = 4 << 20;

  private static final long MEMORY_PER_LANE = 16 << 20;
  private static final int MAX_LANES = 32;

  /** The results in the order of the files. No work goes on once this has returned or failed. */
  <R> List<R> map(List<DataFile> files, BiFunction<DataFile, QueryContext, R> work) {
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(files.size());
    BiConsumer<Integer, QueryContext> job =
        (i, own) -> results.set(i, work.apply(files.get(i), own));
    List<Integer> small = new ArrayList<>();
    List<Integer> others = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      (remote && files.get(i).file().size() <= SMALL_FILE_BYTES ? small : others).add(i);
    }
    overlap(small, job);
    compute(others, job);
    return IntStream.range(0, files.size()).mapToObj(results::get).toList();
  }

  /** A few files share the threads in turn. Of many, each has one. */
  private void compute(List<Integer> files, BiConsumer<Integer, QueryContext> job) {
    if (files.size() < 2 * context.threads()) {
      files.forEach(file -> job.accept(file, context));
      return;
    }
    QueryContext own = context.withThreads(1);
    Function<Integer, Integer> step =
        file -> {
          job.accept(file, own);
          return file;
        };
    Executor.operate(
        context, operator -> Parallel.map(files, file -> ROWS_PER_FILE, step, operator));
  }

  private void overlap(List<Integer> files, BiConsumer<Integer, QueryContext> job) {
    Queue<Integer> waiting = new ConcurrentLinkedQueue<>(files);
    QueryContext own = context.withThreads(1);
    long affordable = Math.max(1, context.memory().share() / MEMORY_PER_LANE);
    List<Background<Boolean>> lanes = new ArrayList<>();
    while (lanes.size() < Math.min(files.size(), Math.min(MAX_LANES, affordable))) {
      lanes.add(Background.request(() -> drain(waiting, job, own)));
    }
    lanes.forEach(Background::finish);
    waiting.clear(); // An interrupt cuts the wait short.
    lanes.forEach(Background::await);
  }

  /** A lane that fails leaves the others nothing more to start. */
  private static boolean drain(
      Queue<Integer> waiting, BiConsumer<Integer, QueryContext> job, QueryContext own) {
    try {
      for (Integer file = waiting.poll(); file != null; file = waiting.poll()) {
        job.accept(file, own);
      }
      return true;
    } finally {
      waiting.clear();
    }
  }
}
