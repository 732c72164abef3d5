package dev.inlay.engine.operator.window;

import dev.inlay.engine.memory.MemoryAccount;
import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.operator.pipeline.Scheduler;
import dev.inlay.engine.operator.pipeline.SliceReader;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import dev.inlay.engine.window.WindowCall;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Plan.Window}. It cuts the sorted input into blocks of whole partitions, and each
 * block is a split. So threads share the work, and a tiny partition costs no more than its rows.
 */
public final class WindowSplits implements Splits {
  /** A block ends with the partition in which it reaches this size, or its share of the budget. */
  private static final int BLOCK_ROWS = 1 << 14;

  private static final int BLOCKS_PER_BUDGET_AND_THREAD = 32;

  private final Plan.Window plan;
  private final List<DataType> types;
  private final BatchReader input;
  private final OperatorContext context;
  private final long blockBytes;

  /** Rows that were read, and that start the next block. */
  private @Nullable Batch pending;

  public WindowSplits(Plan.Window plan, Splits input, OperatorContext context) {
    this.plan = plan;
    this.types = plan.input().types();
    this.input = new Scheduler(input, Scheduler.ALL_ROWS, context);
    this.context = context;
    this.blockBytes =
        context.query().memory().share() / BLOCKS_PER_BUDGET_AND_THREAD / context.query().threads();
  }

  @Override
  public @Nullable Split next() {
    MemoryAccount.Holding holding = context.memory().newHolding("A window's partition");
    Batch rows = readBlock(holding);
    return rows.size() == 0 ? null : new LazySplit(rows.size(), () -> open(rows, holding));
  }

  @Override
  public void close() {
    input.close();
  }

  private Batch readBlock(MemoryAccount.Holding holding) {
    List<VectorBuilder> builders = types.stream().map(VectorBuilder::of).toList();
    Batch rows = new Batch(List.of(), 0);
    for (Batch batch = nextBatch(); batch != null; batch = nextBatch()) {
      boolean full = rows.size() >= BLOCK_ROWS || rows.retainedBytes() > blockBytes;
      int count = full ? rowsOfLastPartition(rows, batch) : batch.size();
      Batch taken = batch.slice(0, count);
      for (int column = 0; column < builders.size(); column++) {
        builders.get(column).appendAll(taken.column(column));
      }
      rows =
          new Batch(
              builders.stream().map(VectorBuilder::build).toList(),
              Math.addExact(rows.size(), count));
      holding.resize(rows.retainedBytes());
      if (count < batch.size()) {
        pending = batch.slice(count, batch.size() - count);
        break;
      }
    }
    return rows;
  }

  private @Nullable Batch nextBatch() {
    Batch batch = pending != null ? pending : input.next();
    pending = null;
    if (batch == null) {
      // The sort's memory is then free for the last block, which may be all of the rows.
      input.close();
    }
    return batch;
  }

  /** How many rows at the start of a batch go on with the partition in which a block ends. */
  private int rowsOfLastPartition(Batch block, Batch batch) {
    return Search.first(
        0,
        batch.size(),
        row ->
            plan.partition().stream()
                .anyMatch(
                    key ->
                        Values.compare(
                                block.column(key).get(block.size() - 1), batch.column(key).get(row))
                            != 0));
  }

  private BatchReader open(Batch rows, MemoryAccount.Holding holding) {
    Block block = new Block(rows, types, plan.partition(), plan.order());
    List<Computation> computations = new ArrayList<>();
    for (WindowCall call : plan.calls()) {
      context.checkCancelled();
      computations.add(computation(call, block));
    }
    SliceReader.Rows results =
        (first, count) -> {
          Block.Slice slice = block.slice(first, count);
          List<Vector> columns = new ArrayList<>(rows.slice(first, count).columns());
          long bytes = block.retainedBytes();
          for (Computation computation : computations) {
            columns.add(computation.compute(slice));
            bytes += computation.retainedBytes();
          }
          holding.resize(bytes);
          return new Batch(columns, count);
        };
    return new SliceReader(results, 0, rows.size(), () -> holding.resize(0));
  }

  private Computation computation(WindowCall call, Block block) {
    if (call instanceof WindowCall.Positional positional) {
      return positional.function().picksValue()
          ? new ValuePicker(positional, block)
          : new Ranking(positional, block);
    }
    return new FrameAggregation((WindowCall.Aggregating) call, block, context);
  }
}
