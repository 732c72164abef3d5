package dev.inlay.engine.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.operator.pipeline.ListedSplits;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A table in memory that records how it is read. */
final class MemorySource implements Source {
  final AtomicInteger splitsOpened = new AtomicInteger();
  final AtomicInteger openReaders = new AtomicInteger();
  final AtomicInteger mostOpenReaders = new AtomicInteger();
  final AtomicInteger openScans = new AtomicInteger();
  final AtomicInteger batchesRead = new AtomicInteger();
  final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  long splitMemory = 1000;

  /** Told a split's position before each read of it. */
  IntConsumer onRead = split -> {};

  private final List<DataType> types;
  private final List<List<Batch>> splits;

  MemorySource(List<DataType> types, List<List<Batch>> splits) {
    this.types = types;
    this.splits = splits;
  }

  /** One BIGINT column that counts from zero, in full batches. */
  static MemorySource counting(int splitCount, int batchesPerSplit) {
    List<List<Batch>> splits = new ArrayList<>();
    for (long batch = 0; batch < (long) splitCount * batchesPerSplit; batch++) {
      if (batch % batchesPerSplit == 0) {
        splits.add(new ArrayList<>());
      }
      long[] values =
          LongStream.range(batch * Batch.MAX_ROWS, (batch + 1) * Batch.MAX_ROWS).toArray();
      splits
          .get(splits.size() - 1)
          .add(new Batch(List.of(new LongVector(values, null, values.length)), values.length));
    }
    return new MemorySource(List.of(SimpleType.BIGINT), splits);
  }

  Plan.Scan plan() {
    List<Field> fields = columns();
    return new Plan.Scan(
        "numbers",
        this,
        ScanRequest.of(
            IntStream.range(0, fields.size())
                .mapToObj(
                    i -> new ScanColumn(List.of(i), fields.get(i).name(), fields.get(i).type()))
                .toList()));
  }

  int splitCount() {
    return splits.size();
  }

  List<List<Object>> rows() {
    return Results.rows(BatchReader.of(splits.stream().flatMap(List::stream).toList()));
  }

  @Override
  public List<Field> columns() {
    return IntStream.range(0, types.size())
        .mapToObj(i -> new Field("c" + i, types.get(i)))
        .toList();
  }

  @Override
  public Splits scan(ScanRequest request, QueryContext context) {
    openScans.incrementAndGet();
    List<LazySplit> all =
        IntStream.range(0, splits.size())
            .mapToObj(
                i ->
                    new LazySplit(
                        splits.get(i).stream().mapToLong(Batch::size).sum(),
                        splitMemory,
                        () -> open(i, context)))
            .toList();
    return new ListedSplits(
        all,
        () -> {
          assertThat(openReaders).hasValue(0);
          openScans.decrementAndGet();
        });
  }

  private BatchReader open(int split, QueryContext context) {
    splitsOpened.incrementAndGet();
    mostOpenReaders.accumulateAndGet(openReaders.incrementAndGet(), Math::max);
    context.counters().add(Counter.ROW_GROUPS_READ, 1);
    BatchReader batches = BatchReader.of(splits.get(split));
    return new BatchReader() {
      @Override
      public Batch next() {
        threads.add(Thread.currentThread());
        onRead.accept(split);
        Batch batch = batches.next();
        batchesRead.addAndGet(batch == null ? 0 : 1);
        return batch;
      }

      @Override
      public void close() {
        openReaders.decrementAndGet();
      }
    };
  }
}
