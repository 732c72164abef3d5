package dev.inlay.engine.operator.pipeline;

import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Runs work to its end, on as many threads as it is worth. */
public final class Parallel {
  private static final Batch NOTHING = new Batch(List.of(), 0);

  private Parallel() {}

  /**
   * Feeds every batch to some sink, closes the input, and returns the sinks. There is at most one
   * for each thread, and none if there were no rows.
   */
  public static <S> List<S> collect(
      Splits input, Supplier<S> sinks, BiConsumer<S, Batch> feed, OperatorContext context) {
    return collect(input, Scheduler.ALL_ROWS, sinks, feed, context);
  }

  /**
   * For an input that may well end once {@code likelyRows} are in, so that reading ahead is waste.
   */
  public static <S> List<S> collect(
      Splits input,
      long likelyRows,
      Supplier<S> sinks,
      BiConsumer<S, Batch> feed,
      OperatorContext context) {
    List<S> made = Collections.synchronizedList(new ArrayList<>());
    Supplier<UnaryOperator<Batch>> steps =
        () -> {
          S sink = sinks.get();
          made.add(sink);
          return batch -> {
            feed.accept(sink, batch);
            return NOTHING;
          };
        };
    finish(new MappedSplits(input, steps, context), likelyRows, context);
    return made;
  }

  /** Applies a function to each item, and returns the results in the same order. */
  public static <T, R> List<R> map(
      List<T> items, ToLongFunction<T> rows, Function<T, R> function, OperatorContext context) {
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
    List<Split> splits = new ArrayList<>();
    for (T item : items) {
      int position = splits.size();
      splits.add(
          new LazySplit(
              rows.applyAsLong(item),
              () -> {
                results.set(position, function.apply(item));
                return BatchReader.of(List.of());
              }));
    }
    finish(new SourceSplits(() -> new ListedSplits(splits), context), Scheduler.ALL_ROWS, context);
    return IntStream.range(0, items.size()).mapToObj(results::get).toList();
  }

  /** The splits return no batches, so asking for the first runs them all. */
  private static void finish(Splits splits, long likelyRows, OperatorContext context) {
    try (Scheduler scheduler = new Scheduler(splits, likelyRows, context)) {
      scheduler.next();
    }
  }
}
