package dev.inlay.engine.plan;

import dev.inlay.engine.aggregate.AggregateCall;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.source.RuntimeCondition;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.TopRows;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Batch;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An operator with its inputs. Columns are named by their position in the input. */
public sealed interface Plan {
  /** The types of the columns that this operator returns. */
  List<DataType> types();

  /** The rows of a table. {@code table} is its name, for plans and messages. */
  record Scan(String table, Source source, ScanRequest request) implements Plan {
    @Override
    public List<DataType> types() {
      return request.outputTypes();
    }
  }

  /** Rows that are already in memory, in batches of any size. */
  record Rows(List<DataType> types, List<Batch> batches) implements Plan {}

  /**
   * The right input is held in memory, and the left streams past it. Two rows match if they are
   * equal on every key, of which there may be none, and the residual is TRUE.
   *
   * @param residual reads the left's columns, then the right's
   * @param feedback tells scans within the left input which keys the right has
   */
  record Join(
      Plan left,
      Plan right,
      JoinKind kind,
      List<JoinKey> keys,
      @Nullable Expression residual,
      List<RuntimeCondition> feedback)
      implements Plan {
    @Override
    public List<DataType> types() {
      return kind.columns(left.types(), right.types(), SimpleType.BOOLEAN);
    }
  }

  /** An operator with one input, whose columns it keeps unless it says otherwise. */
  sealed interface Unary extends Plan {
    Plan input();

    @Override
    default List<DataType> types() {
      return input().types();
    }
  }

  /** The rows for which the predicate is TRUE. */
  record Filter(Plan input, Expression predicate) implements Unary {}

  /** One column for each expression. */
  record Project(Plan input, List<Expression> expressions) implements Unary {
    @Override
    public List<DataType> types() {
      return expressions.stream().map(Expression::type).toList();
    }
  }

  /** A row for each group, in no order: its keys, then its calls. With no keys, exactly one row. */
  record Aggregate(Plan input, List<Integer> keys, List<AggregateCall> calls) implements Unary {
    @Override
    public List<DataType> types() {
      List<DataType> inputTypes = input.types();
      return Stream.concat(
              keys.stream().map(inputTypes::get),
              calls.stream().map(call -> call.function().resultType()))
          .toList();
    }
  }

  /** Every row, in order. Ties come in any order. */
  record Sort(Plan input, List<SortKey> keys) implements Unary {}

  /**
   * The first {@code count} rows, in order.
   *
   * @param feedback tells the scan below which values of the first key can still matter
   */
  record TopN(Plan input, List<SortKey> keys, long count, @Nullable TopRows feedback)
      implements Unary {}

  /**
   * Up to {@code count} rows after the first {@code offset}. {@code Long.MAX_VALUE} is no limit.
   */
  record Limit(Plan input, long offset, long count) implements Unary {}
}
