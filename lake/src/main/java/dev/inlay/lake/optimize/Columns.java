package dev.inlay.lake.optimize;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.scan.TableSource;
import dev.inlay.lake.schema.FieldMatching;
import dev.inlay.lake.write.IndexUpkeep;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the columns that a goal names in each kind of file. They need not be in the table's sample.
 */
final class Columns {
  private final List<Field> stored;
  private final List<Field> partitionKeys;
  private final List<List<String>> indexed;
  private final Goal goal;

  /** Fails for a name that neither the table nor any of these kinds has. */
  Columns(TableSource table, Collection<InputFile.Kind> kinds, Goal goal) {
    int firstKey = table.columns().size() - table.layout().partitionKeys().size();
    this.stored = table.columns().subList(0, firstKey);
    this.partitionKeys = table.columns().subList(firstKey, table.columns().size());
    this.goal = goal;
    List<Field> known = new ArrayList<>(table.columns());
    kinds.forEach(kind -> known.addAll(kind.fields()));
    goal.order().forEach(key -> require(key.column(), known, table));
    for (String name : goal.options().bloom()) {
      require(name, known, table);
      refuseKey(name, "BLOOM");
    }
    this.indexed =
        goal.options().index().stream().map(name -> IndexUpkeep.split(name, known)).toList();
    for (List<String> names : indexed) {
      require(names.get(0), known, table);
      refuseKey(names.get(0), "INDEX");
      IndexUpkeep.requireIndexable(names, known);
    }
    if (goal.interleaved() && goal.order().size() > Curve.MAX_COLUMNS) {
      throw new InlayException(
          ErrorCode.LIMIT_EXCEEDED, "ZORDER BY takes at most " + Curve.MAX_COLUMNS + " columns");
    }
  }

  /**
   * Without partition keys and the columns that the files lack, which are the same in every row.
   */
  Order order(InputFile.Kind kind) {
    List<SortKey> keys = new ArrayList<>();
    Set<Integer> seen = new HashSet<>();
    for (Goal.Key key : goal.order()) {
      int column = find(key.column(), kind);
      if (column >= 0 && seen.add(column)) {
        keys.add(new SortKey(column, key.descending(), key.nullsFirst()));
      }
    }
    return new Order(List.copyOf(keys), goal.interleaved());
  }

  /** The columns of the option INDEX, each with the fields that follow it. */
  List<List<String>> indexed() {
    return indexed;
  }

  /** The leaves that are to have bloom filters. */
  BitSet blooms(InputFile.Kind kind) {
    BitSet leaves = new BitSet();
    for (String name : goal.options().bloom()) {
      int column = find(name, kind);
      if (column >= 0) {
        kind.schema().fields().get(column).leaves().forEach(leaf -> leaves.set(leaf.index()));
      }
    }
    return leaves;
  }

  /** The column that a query of this name would read, or -1. */
  private int find(String name, InputFile.Kind kind) {
    if (indexOf(name, partitionKeys) >= 0) {
      return -1;
    }
    int inTable = indexOf(name, stored);
    return inTable < 0
        ? indexOf(name, kind.fields())
        : FieldMatching.match(stored, kind.fields())[inTable];
  }

  private void refuseKey(String name, String option) {
    if (indexOf(name, partitionKeys) >= 0) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          option
              + " names '"
              + name
              + "', which is a partition key and is not read from the files");
    }
  }

  private static void require(String name, List<Field> known, TableSource table) {
    if (indexOf(name, known) < 0) {
      List<String> names = known.stream().map(Field::name).distinct().toList();
      throw new InlayException(
          ErrorCode.UNKNOWN_COLUMN,
          "Unknown column '" + name + "' in " + table.name() + "." + Suggestions.hint(name, names));
    }
  }

  private static int indexOf(String name, List<Field> fields) {
    return new StructType(fields).indexOf(name);
  }
}
