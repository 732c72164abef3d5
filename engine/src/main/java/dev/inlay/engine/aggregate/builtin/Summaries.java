package dev.inlay.engine.aggregate.builtin;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.aggregate.Accumulator;
import dev.inlay.engine.aggregate.AggregateFamily;
import dev.inlay.engine.aggregate.AggregateFunction;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.ValueSize;
import dev.inlay.engine.vector.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the aggregates that keep their rows make of them. */
final class Summaries {
  private Summaries() {}

  static List<@Nullable Object> list(Batch rows) {
    Vector values = AggregateFamily.unwrap(rows.column(0));
    return IntStream.range(0, rows.size()).<@Nullable Object>mapToObj(values::get).toList();
  }

  /** Each value but the first follows the separator of its own row. */
  static Bytes join(Batch rows) {
    BytesVector values = (BytesVector) rows.column(0);
    BytesVector separators = (BytesVector) rows.column(1);
    long bytes = 0;
    for (int row = 0; row < rows.size(); row++) {
      bytes += values.length(row) + (row > 0 ? separators.length(row) : 0L);
    }
    ValueSize.check(bytes);
    ByteBuffer joined = ByteBuffer.allocate((int) bytes);
    for (int row = 0; row < rows.size(); row++) {
      if (row > 0) {
        joined.put(separators.data(), separators.starts()[row], separators.length(row));
      }
      joined.put(values.data(), values.starts()[row], values.length(row));
    }
    return new Bytes(joined.array());
  }

  /** The most frequent value. Of several, the one that came first. */
  static @Nullable Object mode(Batch rows) {
    Map<Object, Integer> counts = new TreeMap<>(Values::compare);
    Vector values = rows.column(0);
    for (int row = 0; row < rows.size(); row++) {
      counts.merge(requireNonNull(values.get(row)), 1, Integer::sum);
    }
    int most = Collections.max(counts.values());
    int row = 0;
    while (requireNonNull(counts.get(values.get(row))) < most) {
      row++;
    }
    return values.get(row);
  }

  /** Gives an aggregate the rows in the order of their last column, a sort key that it lacks. */
  static @Nullable Object inOrder(AggregateFunction function, Batch rows) {
    int last = rows.columns().size() - 1;
    BytesVector keys = (BytesVector) rows.column(last);
    int[] order =
        IntStream.range(0, rows.size())
            .boxed()
            .sorted(
                (left, right) ->
                    Arrays.compareUnsigned(
                        keys.data(),
                        keys.starts()[left],
                        keys.ends()[left],
                        keys.data(),
                        keys.starts()[right],
                        keys.ends()[right]))
            .mapToInt(Integer::intValue)
            .toArray();
    Accumulator accumulator = function.accumulators().get();
    accumulator.resize(1);
    accumulator.addAll(
        0, new Batch(rows.columns().subList(0, last), rows.size()).take(order, order.length));
    return accumulator.results(0, 1).get(0);
  }
}
