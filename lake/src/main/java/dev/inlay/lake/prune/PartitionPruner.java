package dev.inlay.lake.prune;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.condition.Verdict;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.layout.PartitionFilter;
import dev.inlay.lake.layout.WantedRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Settles what the partition keys alone can settle, for a folder or for a file. */
public final class PartitionPruner implements PartitionFilter {
  /** A scan for more rows than this is read for long enough to see its folders change. */
  private static final long MAX_LIMIT_FOR_LAZY_LISTING = 10_000;

  private static final Vector UNREAD = ConstantVector.of(SimpleType.NULL, null, 1);

  private final List<ScanColumn> columns;
  private final int firstKey;
  private final Filter filter;
  private final boolean concernsKeys;
  private final boolean mayStopEarly;

  /** The table's columns from {@code firstKey} on are its partition keys. */
  public PartitionPruner(ScanRequest request, int firstKey) {
    this.columns = request.columns();
    this.firstKey = firstKey;
    this.mayStopEarly = request.limit() <= MAX_LIMIT_FOR_LAZY_LISTING;
    this.filter = new Filter(request.condition(), request.residuals());
    this.concernsKeys =
        filter.condition().leaves().anyMatch(leaf -> key(leaf.column()) >= 0)
            || filter.residuals().stream()
                .anyMatch(
                    residual -> residual.columns().stream().allMatch(column -> key(column) >= 0));
  }

  @Override
  public boolean mayMatch(List<ValueSet> keys) {
    return !narrow(keys).keepsNone();
  }

  @Override
  public WantedRows rows() {
    return new WantedRows(
        columns,
        filter.condition(),
        known -> !narrowBy(column -> known.apply(columns.get(column))).keepsNone());
  }

  @Override
  public boolean mayStopEarly() {
    return mayStopEarly;
  }

  /** What is left to check in a file with these keys. */
  public Filter forFile(List<@Nullable Object> keys) {
    return concernsKeys ? narrow(keys.stream().map(ValueSet::only).toList()) : filter;
  }

  private Filter narrow(List<ValueSet> keys) {
    return concernsKeys
        ? narrowBy(column -> key(column) < 0 ? ValueSet.ALL : keys.get(key(column)))
        : filter;
  }

  private Filter narrowBy(IntFunction<ValueSet> known) {
    Filter narrowed =
        filter.narrow(
            (column, wanted) -> {
              ValueSet possible = known.apply(column);
              return possible.equals(ValueSet.ALL) ? Verdict.UNKNOWN : wanted.judge(possible);
            });
    if (narrowed.keepsNone()) {
      return narrowed;
    }
    List<Expression> open = new ArrayList<>();
    for (Expression residual : filter.residuals()) {
      Verdict verdict = judge(residual, known);
      if (verdict == Verdict.NO_ROWS) {
        return new Filter(Condition.never(), List.of());
      }
      if (verdict == Verdict.UNKNOWN) {
        open.add(residual);
      }
    }
    return new Filter(narrowed.condition(), open);
  }

  /** Evaluates an expression once, if every column that it reads has one value. */
  private Verdict judge(Expression residual, IntFunction<ValueSet> known) {
    List<Vector> row = new ArrayList<>(Collections.nCopies(columns.size(), UNREAD));
    for (int column : residual.columns().stream().toArray()) {
      ValueSet values = known.apply(column);
      Object value = values.ranges().isEmpty() ? null : values.ranges().get(0).low();
      if (!values.equals(ValueSet.only(value))) {
        return Verdict.UNKNOWN;
      }
      row.set(column, ConstantVector.of(columns.get(column).type(), value, 1));
    }
    try {
      return residual.newEvaluator().select(new Batch(row, 1), new int[1]) == 1
          ? Verdict.ALL_ROWS
          : Verdict.NO_ROWS;
    } catch (InlayException e) {
      // It is the user's error only if a row of this partition gets as far as the expression.
      return Verdict.UNKNOWN;
    }
  }

  /** A scan column's position among the keys, which is negative for a column of the files. */
  private int key(int column) {
    return columns.get(column).path().get(0) - firstKey;
  }
}
