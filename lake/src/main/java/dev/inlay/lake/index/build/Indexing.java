package dev.inlay.lake.index.build;

import dev.inlay.engine.operator.Executor;
import dev.inlay.engine.operator.pipeline.Parallel;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.layout.DataFile;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Adds indexes to many files' sidecars, or drops them, on all of a statement's threads. */
public record Indexing(SidecarPlaces places, boolean skipCorrupt, QueryContext context) {
  /** Every file is worth a thread, whatever its size. */
  private static final long ROWS_PER_FILE = 1 << 20;

  /**
   * Indexes the columns with these names, each a column's and then its fields'. A file that lacks
   * one needs no index of it. Returns what became of each file's sidecar.
   */
  public List<Indexer.Outcome> add(List<DataFile> files, List<List<String>> columns) {
    return forEach(files, (indexer, fields) -> indexer.add(find(columns, fields)));
  }

  public List<Indexer.Outcome> drop(List<DataFile> files, List<List<String>> columns) {
    return forEach(files, (indexer, fields) -> indexer.drop(columns));
  }

  private static List<FileColumn> find(List<List<String>> columns, List<Field> fields) {
    return columns.stream()
        .map(names -> FileColumn.named(names, fields))
        .filter(column -> column != null && Indexer.accepts(column.type(fields)))
        .toList();
  }

  /** A few files share the threads in turn. Of many, each has one. */
  private List<Indexer.Outcome> forEach(
      List<DataFile> files, BiFunction<Indexer, List<Field>, Indexer.Outcome> change) {
    boolean few = files.size() < 2 * context.threads();
    QueryContext own = few ? context : context.withThreads(1);
    Function<DataFile, Indexer.Outcome> work =
        file -> {
          context.cancellation().check();
          FileContents contents = file.describe(skipCorrupt, own);
          return change.apply(new Indexer(file.file(), contents, places, own), contents.fields());
        };
    return few
        ? files.stream().map(work).toList()
        : Executor.operate(
            context, operator -> Parallel.map(files, file -> ROWS_PER_FILE, work, operator));
  }
}
