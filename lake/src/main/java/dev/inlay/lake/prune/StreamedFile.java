package dev.inlay.lake.prune;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.binding.BoundColumn;
import dev.inlay.lake.binding.ConstantColumn;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.Segments;
import dev.inlay.lake.format.StreamedContents;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

/** A file of records, of which only the values that its path gives, or that it lacks, are known. */
public record StreamedFile(
    StoredFile file, Supplier<Segments> segments, List<BoundColumn> columns, Filter filter)
    implements Prospect {
  /** The whole file. */
  public static StreamedFile of(
      StoredFile file,
      StreamedContents contents,
      List<BoundColumn> columns,
      Filter filter,
      QueryContext context) {
    List<FileColumn> wanted = stored(columns);
    return new StreamedFile(
        file,
        () -> contents.segments(wanted, context),
        columns,
        filter.narrow((column, values) -> values.judge(facts(columns.get(column)).possible())));
  }

  /** Some of its records, whose segments are made for the columns that the scan wants. */
  public StreamedFile narrowTo(Function<List<FileColumn>, Segments> part) {
    return new StreamedFile(file, () -> part.apply(stored(columns)), columns, filter);
  }

  private static List<FileColumn> stored(List<BoundColumn> columns) {
    return columns.stream()
        .map(BoundColumn::fileColumn)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  @Override
  public ColumnFacts facts(int column) {
    return facts(columns.get(column));
  }

  private static ColumnFacts facts(BoundColumn column) {
    return column instanceof ConstantColumn constant
        ? new ColumnFacts(ValueSet.only(constant.value()), ColumnFacts.UNKNOWN_COUNT, false)
        : ColumnFacts.NONE;
  }
}
