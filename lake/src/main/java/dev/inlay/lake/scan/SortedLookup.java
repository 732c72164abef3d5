package dev.inlay.lake.scan;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.RuntimeCondition;
import dev.inlay.engine.source.TableEstimate;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.binding.BoundColumn;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.FormatOptions;
import dev.inlay.lake.prune.Prospect;
import dev.inlay.lake.prune.StreamedFile;
import dev.inlay.lake.text.TextContents;
import dev.inlay.lake.text.sorted.SortedSearch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a text file that is declared sorted to the parts that can have the keys of a scan.
 *
 * @param keys in the type that the column has in the file
 */
record SortedLookup(TextContents contents, StreamedFile whole, FileColumn column, ValueSet keys) {
  /** Null unless the file has a declared order that is of use. A wrong declaration fails. */
  static @Nullable SortedLookup of(
      TextContents contents, StreamedFile whole, List<Field> table, ScanState scan) {
    String declared = contents.sortedBy();
    if (declared == null) {
      return null;
    }
    List<Integer> path = find(declared, table, whole).path();
    for (int i = 0; i < whole.columns().size(); i++) {
      BoundColumn bound = whole.columns().get(i);
      FileColumn column = bound.fileColumn();
      if (column == null || !scan.request().columns().get(i).path().equals(path)) {
        continue;
      }
      ValueSet keys = keys(i, whole.filter().condition(), scan.keyedJoins());
      if (keys.equals(ValueSet.ALL) || keys.equals(ValueSet.NOT_NULL)) {
        continue;
      }
      if (contents.text().isAddressable()) {
        return new SortedLookup(contents, whole, column, bound.asStored(keys));
      }
      scan.context()
          .warnings()
          .add(
              "sorted_by is of no use for %s, since %s. The whole file is read"
                  .formatted(whole.file().path(), contents.text().obstacle()));
    }
    return null;
  }

  List<Prospect> run(TableEstimate table, QueryContext context) {
    long files = Math.max(1, table.rows() / Math.max(1, contents.estimatedRows()));
    SortedSearch search = new SortedSearch(contents, column, keys, files, context);
    return search.run().stream()
        .<Prospect>map(range -> whole.narrowTo(wanted -> search.segments(range, wanted)))
        .toList();
  }

  private static FileColumn find(String name, List<Field> table, StreamedFile whole) {
    FileColumn column = FileColumn.named(List.of(name), table);
    if (column == null) {
      column = FileColumn.named(List.of(name.split("\\.", -1)), table);
    }
    if (column == null) {
      throw new InlayException(
          ErrorCode.UNKNOWN_COLUMN,
          "The option sorted_by names '%s', which is no column of %s.%s"
              .formatted(
                  name,
                  whole.file().path(),
                  Suggestions.hint(name, table.stream().map(Field::name).toList())));
    }
    if (column.type(table).isNested()) {
      throw FormatOptions.invalid(
          "sorted_by", "takes a scalar column, but '%s' is %s".formatted(name, column.type(table)));
    }
    return column;
  }

  private static ValueSet keys(int column, Condition condition, List<RuntimeCondition> joins) {
    ValueSet keys = allowed(column, condition);
    for (RuntimeCondition join : joins) {
      keys = join.column() == column ? keys.intersect(join.keys()) : keys;
    }
    return keys;
  }

  /** Every value that the column can have in a row that meets the condition. */
  private static ValueSet allowed(int column, Condition condition) {
    if (condition instanceof Condition.Within leaf) {
      return leaf.column() == column ? leaf.values() : ValueSet.ALL;
    }
    if (condition instanceof Condition.AnyOf any) {
      List<ValueSet> parts = any.parts().stream().map(part -> allowed(column, part)).toList();
      return ValueSet.of(
          parts.stream().flatMap(part -> part.ranges().stream()).toList(),
          parts.stream().anyMatch(ValueSet::hasNull));
    }
    return condition.conjuncts().stream()
        .map(part -> allowed(column, part))
        .reduce(ValueSet.ALL, ValueSet::intersect);
  }
}
