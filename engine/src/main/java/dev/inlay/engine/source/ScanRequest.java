package dev.inlay.engine.source;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that the planner pushed into one execution of a scan. Every other part names a column by its
 * position in {@code columns}.
 *
 * @param outputs the columns to return, in order
 * @param condition holds for every row returned
 * @param residuals boolean expressions, all TRUE for every row returned, that no condition can
 *     state. They see only rows that passed the condition and the residuals before them.
 * @param aggregates if there are any, the scan returns partial results instead of rows: the
 *     outputs, then these. Each row stands for some of the table's rows that share those outputs,
 *     and the plan above adds the rows up.
 * @param limit the plan keeps only this many rows, so the scan may stop there. It may return more.
 * @param top if present, the rows need not keep the table's order
 * @param runtime what joins above will have found out by the time that the scan starts
 */
public record ScanRequest(
    List<ScanColumn> columns,
    List<Integer> outputs,
    Condition condition,
    List<Expression> residuals,
    List<ScanAggregate> aggregates,
    long limit,
    @Nullable TopRows top,
    List<RuntimeCondition> runtime) {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  /** A request that no join adds to. */
  public ScanRequest(
      List<ScanColumn> columns,
      List<Integer> outputs,
      Condition condition,
      List<Expression> residuals,
      List<ScanAggregate> aggregates,
      long limit,
      @Nullable TopRows top) {
    this(columns, outputs, condition, residuals, aggregates, limit, top, List.of());
  }

  /** Every row of these columns. */
  public static ScanRequest of(List<ScanColumn> columns) {
    List<Integer> outputs = IntStream.range(0, columns.size()).boxed().toList();
    return new ScanRequest(
        columns, outputs, Condition.always(), List.of(), List.of(), NO_LIMIT, null);
  }

  public ScanRequest withRuntime(List<RuntimeCondition> conditions) {
    return new ScanRequest(
        columns, outputs, condition, residuals, aggregates, limit, top, conditions);
  }

  /**
   * The request with what joins have published made part of its condition and residuals. Under a
   * limit that would change which rows are the first, so there it is left out.
   */
  public ScanRequest applyRuntime() {
    if (!takesRuntime()) {
      return this;
    }
    List<Condition> parts = new ArrayList<>(List.of(condition));
    List<Expression> tests = new ArrayList<>();
    for (RuntimeCondition published : runtime) {
      parts.add(Condition.within(published.column(), published.values()));
      Expression sieve = published.sieve();
      if (sieve != null) {
        tests.add(sieve);
      }
    }
    tests.addAll(residuals);
    return new ScanRequest(columns, outputs, Condition.allOf(parts), tests, aggregates, limit, top);
  }

  /** The joins that can list their keys, where the applied condition has only a range of them. */
  public List<RuntimeCondition> keyedJoins() {
    return takesRuntime() ? runtime.stream().filter(RuntimeCondition::hasKeys).toList() : List.of();
  }

  private boolean takesRuntime() {
    return !runtime.isEmpty() && limit == NO_LIMIT && top == null;
  }

  /**
   * The columns whose part of the {@link #applyRuntime applied} condition is good for pruning, but
   * not worth checking row by row: a sieve does that better, or it is a range that most rows are
   * in.
   */
  public BitSet pruningOnly() {
    BitSet hinted = new BitSet();
    runtime.stream()
        .filter(published -> published.sieve() != null || !published.values().isPoints())
        .forEach(published -> hinted.set(published.column()));
    condition.leaves().forEach(leaf -> hinted.clear(leaf.column()));
    return hinted;
  }

  /** The types of the columns that the scan returns. */
  public List<DataType> outputTypes() {
    List<DataType> types = new ArrayList<>();
    outputs.forEach(column -> types.add(columns.get(column).type()));
    for (ScanAggregate aggregate : aggregates) {
      types.add(
          switch (aggregate.kind()) {
            case COUNT_ROWS, COUNT -> SimpleType.BIGINT;
            case MIN, MAX -> columns.get(aggregate.column()).type();
          });
    }
    return types;
  }
}
