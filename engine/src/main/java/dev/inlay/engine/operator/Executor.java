package dev.inlay.engine.operator;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.memory.MemoryAccount;
import dev.inlay.engine.operator.group.HashAggregation;
import dev.inlay.engine.operator.join.HashJoin;
import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.operator.pipeline.ListedSplits;
import dev.inlay.engine.operator.pipeline.MappedSplits;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.operator.pipeline.Profile;
import dev.inlay.engine.operator.pipeline.Scheduler;
import dev.inlay.engine.operator.pipeline.SourceSplits;
import dev.inlay.engine.operator.rows.Expansion;
import dev.inlay.engine.operator.rows.Generation;
import dev.inlay.engine.operator.rows.RecursionReader;
import dev.inlay.engine.operator.rows.SharedRows;
import dev.inlay.engine.operator.rows.UnionSplits;
import dev.inlay.engine.operator.sort.FullSort;
import dev.inlay.engine.operator.sort.TopSort;
import dev.inlay.engine.operator.window.WindowSplits;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.SliceReader;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One execution of a plan, read as its result. Nothing runs until the first batch is asked for. */
public final class Executor implements BatchReader {
  private final QueryContext query;
  private final MemoryAccount memory;
  private final IdentityHashMap<Plan, OperatorContext> contexts = new IdentityHashMap<>();
  private final IdentityHashMap<Plan, SharedRows> sharedRows = new IdentityHashMap<>();
  private @Nullable BatchReader result;

  Executor(Plan plan, QueryContext query) {
    this.query = query;
    this.memory = accountOf(query);
    this.result = new Scheduler(splits(plan), Scheduler.ALL_ROWS, contextOf(plan));
  }

  /** The reader closes itself when it ends or fails. */
  public static BatchReader run(Plan plan, QueryContext context) {
    return new Executor(plan, context);
  }

  /** Runs operators outside a plan, and then frees what memory and spill files they have left. */
  public static <T> T operate(QueryContext query, Function<OperatorContext, T> work) {
    try (MemoryAccount memory = accountOf(query)) {
      return work.apply(new OperatorContext(query, memory, new Profile()));
    } catch (OutOfMemoryError e) {
      throw outOfMemory(e);
    }
  }

  private static MemoryAccount accountOf(QueryContext query) {
    return new MemoryAccount(
        query.memory(), bytes -> query.counters().raise(Counter.PEAK_MEMORY, bytes));
  }

  /** What to throw in the place of the error, once the memory has been freed. */
  private static InlayException outOfMemory(OutOfMemoryError e) {
    return new InlayException(
        ErrorCode.OUT_OF_MEMORY,
        "The JVM ran out of memory. Give it a larger heap (-Xmx), or lower threads or memory_limit",
        e);
  }

  @Override
  public @Nullable Batch next() {
    try {
      Batch batch = result == null ? null : result.next();
      if (batch == null) {
        close();
      } else {
        query.prerequisites().await();
      }
      return batch;
    } catch (OutOfMemoryError e) {
      closeAfter(e);
      throw outOfMemory(e);
    } catch (RuntimeException | Error e) {
      closeAfter(e);
      throw e;
    }
  }

  @Override
  public void close() {
    BatchReader closing = result;
    result = null;
    try (memory) {
      if (closing != null) {
        closing.close();
      }
    }
  }

  /** Each operator has its own profile, and each scan its own counters. */
  OperatorContext contextOf(Plan plan) {
    return contexts.computeIfAbsent(
        plan,
        operator ->
            new OperatorContext(
                operator instanceof Plan.Scan ? query.part() : query, memory, new Profile()));
  }

  private void closeAfter(Throwable failure) {
    try {
      close();
    } catch (RuntimeException e) {
      failure.addSuppressed(e);
    }
  }

  private Splits splits(Plan plan) {
    OperatorContext context = contextOf(plan);
    if (plan instanceof Plan.Scan scan) {
      return new SourceSplits(() -> scan.source().scan(scan.request(), context.query()), context);
    }
    if (plan instanceof Plan.Rows rows) {
      return new SourceSplits(() -> splitsOf(rows.batches()), context);
    }
    if (plan instanceof Plan.Join join) {
      return new HashJoin(join, splits(join.left()), splits(join.right()), context);
    }
    if (plan instanceof Plan.Union union) {
      List<Splits> inputs = union.inputs().stream().map(this::splits).toList();
      return new MappedSplits(new UnionSplits(inputs), UnaryOperator::identity, context);
    }
    if (plan instanceof Plan.Shared shared) {
      if (!sharedRows.containsKey(shared)) {
        sharedRows.put(shared, new SharedRows(splits(shared.input()), context));
      }
      return sharedRows.get(shared).newReader();
    }
    Splits input = splits(((Plan.Unary) plan).input());
    if (plan instanceof Plan.Generate generate) {
      return Generation.of(generate, input, context);
    }
    if (plan instanceof Plan.Expand expand) {
      return Expansion.of(expand, input, context);
    }
    if (plan instanceof Plan.Recursion recursion) {
      return RecursionReader.of(recursion, input, round -> run(round, query), context);
    }
    if (plan instanceof Plan.Filter filter) {
      return new MappedSplits(input, () -> Steps.filter(filter.predicate()), context);
    }
    if (plan instanceof Plan.Project project) {
      return new MappedSplits(input, () -> Steps.project(project.expressions()), context);
    }
    if (plan instanceof Plan.Aggregate aggregate) {
      return new SourceSplits(() -> HashAggregation.run(aggregate, input, context), context);
    }
    if (plan instanceof Plan.Window window) {
      return new SourceSplits(() -> new WindowSplits(window, input, context), context);
    }
    if (plan instanceof Plan.Sort sort) {
      return new SourceSplits(() -> FullSort.run(sort, input, context), context);
    }
    if (plan instanceof Plan.TopN top) {
      return topSplits(top, input, context);
    }
    Plan.Limit limit = (Plan.Limit) plan;
    return LimitReader.limit(input, limit.offset(), limit.count(), context);
  }

  private static Splits topSplits(Plan.TopN top, Splits input, OperatorContext context) {
    if (top.count() > 0 && top.count() <= TopSort.MAX_COUNT) {
      UnaryOperator<Splits> limit =
          sorted -> LimitReader.limit(sorted, 0, top.count(), context.internal());
      return new SourceSplits(() -> TopSort.run(top, input, limit, context), context);
    }
    Plan.Sort sort = new Plan.Sort(top.input(), top.keys());
    Splits sorted = new SourceSplits(() -> FullSort.run(sort, input, context), context.internal());
    return LimitReader.limit(sorted, 0, top.count(), context);
  }

  private static Splits splitsOf(List<Batch> batches) {
    return new ListedSplits(
        batches.stream()
            .map(batch -> new LazySplit(batch.size(), () -> SliceReader.of(batch)))
            .toList());
  }
}
