package dev.inlay.engine.expression;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.operator.hash.KeyIds;
import dev.inlay.engine.operator.hash.KeyTable;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An OR of many rows of constants, as {@code (a, b) IN (...)} is, looked up in a hash table.
 *
 * @param tuples the operands of {@code written}, which all have one shape
 */
record TupleSet(Shape shape, List<Tuple> tuples, KeyTable table, Junction written)
    implements Compound {
  /** Fewer stay an OR, which prunes by whole rows and not by each column alone. */
  private static final int MANY = 64;

  /**
   * The columns that a tuple fixes.
   *
   * @param strict whether a NULL in one of them can make the comparison NULL
   */
  record Shape(List<ColumnReference> columns, boolean strict) {}

  /** An AND that is TRUE for just these values of its columns, and NULL only if one of them is. */
  record Tuple(Expression test, Shape shape, List<ValueSet> values) {
    static @Nullable Tuple of(Expression test) {
      if (!(test instanceof Junction all && all.isAnd())) {
        return null;
      }
      Map<ColumnReference, ValueSet> values =
          new TreeMap<>(Comparator.comparingInt(ColumnReference::index));
      boolean strict = false;
      for (Expression part : all.operands()) {
        ColumnReference column = firstColumn(part);
        if (column == null
            || column.type().isNested()
            || !(Pushdown.exactly(part, ValueSet.only(1L)) instanceof Condition.Within wanted)
            || !isOneValue(wanted.values())
            || values.put(column, wanted.values()) != null) {
          return null;
        }
        Condition unknown = Pushdown.exactly(part, ValueSet.ONLY_NULL);
        if (Condition.within(column.index(), ValueSet.ONLY_NULL).equals(unknown)) {
          strict = true;
        } else if (!Condition.never().equals(unknown)) {
          return null;
        }
      }
      return new Tuple(
          test, new Shape(List.copyOf(values.keySet()), strict), List.copyOf(values.values()));
    }

    @Nullable Object value(int position) {
      ValueSet one = values.get(position);
      return one.hasNull() ? null : one.ranges().get(0).low();
    }

    private static boolean isOneValue(ValueSet values) {
      return values.isPoints() && values.ranges().size() == (values.hasNull() ? 0 : 1);
    }

    /** The column of an expression that reads just one. */
    private static @Nullable ColumnReference firstColumn(Expression expression) {
      if (expression instanceof Compound compound && compound.columns().cardinality() == 1) {
        return compound.operands().stream()
            .map(Tuple::firstColumn)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
      }
      return expression instanceof ColumnReference column ? column : null;
    }
  }

  /** The operands of an OR, with a set in the place of many tuples of one shape. */
  static List<Expression> gather(List<Expression> operands) {
    if (operands.size() < MANY) {
      return operands;
    }
    Map<Shape, List<Tuple>> byShape = new LinkedHashMap<>();
    List<Expression> others = new ArrayList<>();
    for (Expression operand : operands) {
      Tuple tuple = Tuple.of(operand);
      if (tuple == null) {
        others.add(operand);
      } else {
        byShape.computeIfAbsent(tuple.shape(), shape -> new ArrayList<>()).add(tuple);
      }
    }
    // A tuple cannot fail, but may guard what can, so the tuples come first.
    List<Expression> gathered = new ArrayList<>();
    byShape.forEach(
        (shape, tuples) -> {
          List<Expression> tests = tuples.stream().map(Tuple::test).toList();
          gathered.addAll(
              tests.size() < MANY
                  ? tests
                  : List.of(
                      new TupleSet(
                          shape, tuples, index(shape, tuples), new Junction(false, tests))));
        });
    gathered.addAll(others);
    return gathered;
  }

  private static KeyTable index(Shape shape, List<Tuple> tuples) {
    List<DataType> types = shape.columns().stream().map(ColumnReference::type).toList();
    KeyTable table = new KeyTable(types);
    for (int from = 0; from < tuples.size(); from += Batch.MAX_ROWS) {
      List<Tuple> some = tuples.subList(from, Math.min(tuples.size(), from + Batch.MAX_ROWS));
      List<Vector> keys =
          IntStream.range(0, types.size())
              .mapToObj(
                  at -> Vector.of(types.get(at), some.stream().map(row -> row.value(at)).toList()))
              .toList();
      table.assign(new Batch(keys, some.size()), new int[some.size()]);
    }
    return table;
  }

  /** What each column must hold in a row that is in the set. */
  Condition columnByColumn() {
    List<Condition> parts = new ArrayList<>();
    for (int at = 0; at < shape.columns().size(); at++) {
      List<Condition> choices = new ArrayList<>();
      for (Tuple tuple : tuples) {
        choices.add(Condition.within(shape.columns().get(at).index(), tuple.values().get(at)));
      }
      parts.add(Condition.anyOf(choices));
    }
    return Condition.allOf(parts);
  }

  @Override
  public DataType type() {
    return SimpleType.BOOLEAN;
  }

  @Override
  public List<Expression> operands() {
    return List.copyOf(shape.columns());
  }

  @Override
  public Evaluator newRowEvaluator() {
    return new Lookup();
  }

  @Override
  public String describe(List<String> columnNames) {
    return "(" + Compound.describeAll(operands(), columnNames) + ") IN (" + table.size() + " rows)";
  }

  private final class Lookup implements Evaluator {
    private final KeyIds.Finder finder = table.newFinder();
    private final List<Integer> keys =
        shape.columns().stream().map(ColumnReference::index).toList();
    private @Nullable Branch oneByOne;

    @Override
    public int select(Batch batch, int[] into) {
      return finder.find(batch.project(keys), into, new int[batch.size()]);
    }

    @Override
    public Vector evaluate(Batch batch) {
      long[] results = new long[batch.size()];
      int[] found = new int[batch.size()];
      for (int i = select(batch, found) - 1; i >= 0; i--) {
        results[found[i]] = 1;
      }
      return new LongVector(results, shape.strict() ? nulls(batch) : null, results.length);
    }

    /** Whether a row with a NULL gives NULL or FALSE takes a look at each tuple. */
    private boolean @Nullable [] nulls(Batch batch) {
      int[] rows =
          keys.stream()
              .map(batch::column)
              .filter(Vector::mayHaveNulls)
              .flatMapToInt(key -> IntStream.range(0, batch.size()).filter(key::isNull))
              .sorted()
              .distinct()
              .toArray();
      if (rows.length == 0) {
        return null;
      }
      if (oneByOne == null) {
        oneByOne = Branch.of(written);
      }
      Vector truths = oneByOne.evaluate(batch, rows, rows.length);
      boolean[] nulls = new boolean[batch.size()];
      for (int i = 0; i < rows.length; i++) {
        nulls[rows[i]] = truths.isNull(i);
      }
      return nulls;
    }
  }
}
