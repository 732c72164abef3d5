package dev.inlay.lake.catalog;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.index.SidecarState;
import dev.inlay.lake.index.build.Indexer;
import dev.inlay.lake.index.build.Indexing;
import dev.inlay.lake.index.format.ColumnIndex;
import dev.inlay.lake.index.format.Root;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileListing;
import dev.inlay.lake.scan.TableSource;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The indexes of a table, over its files as they are now. Only their sidecars record them. */
public final class TableIndexes {
  private final TableSource table;
  private final QueryContext context;
  private final List<DataFile> files = new ArrayList<>();

  /** A column of one sidecar. */
  private record Part(List<String> column, long bytes) {}

  /**
   * What is kept of a file's sidecar, since the roots of a whole table may not fit in memory.
   *
   * @param parts none if it is damaged or cannot be read
   * @param refused whether the storage would not give it, so that it may be sound
   */
  private record Held(
      DataFile file, boolean current, List<Part> parts, long bytes, boolean refused) {}

  public TableIndexes(TableSource table, QueryContext context) {
    this.table = table;
    this.context = context;
    table.sidecars().forget();
    try (FileListing listing = table.layout().list(keys -> true, context)) {
      for (DataFile file = listing.next(); file != null; file = listing.next()) {
        files.add(file);
      }
    }
  }

  /** Returns what became of each file's sidecar. */
  public List<Indexer.Outcome> create(List<List<String>> columns) {
    columns.forEach(this::requireIndexable);
    return indexing().add(files, columns);
  }

  /** The same. A column that the table has lost can still be named. */
  public List<Indexer.Outcome> drop(List<List<String>> columns, boolean onlyIfExists) {
    List<Held> held = held();
    List<List<String>> known = names(held);
    boolean unreadable = held.stream().anyMatch(sidecar -> sidecar.parts().isEmpty());
    for (List<String> column : columns) {
      boolean mayBeHidden = unreadable && FileColumn.named(column, table.columns()) != null;
      if (!onlyIfExists
          && !mayBeHidden
          && known.stream().map(TableIndexes::folded).noneMatch(folded(column)::equals)) {
        String name = String.join(".", column);
        List<String> indexed = known.stream().map(index -> String.join(".", index)).toList();
        throw new InlayException(
            ErrorCode.INVALID_QUERY,
            "%s has no index on '%s'.%s"
                .formatted(table.name(), name, Suggestions.hint(name, indexed)));
      }
    }
    List<DataFile> open =
        held.stream().filter(sidecar -> !sidecar.refused()).map(Held::file).toList();
    List<Indexer.Outcome> outcomes = new ArrayList<>(indexing().drop(open, columns));
    outcomes.addAll(Collections.nCopies(files.size() - open.size(), Indexer.Outcome.UNCHANGED));
    return outcomes;
  }

  /** One for each column that any sidecar holds, by name. */
  public List<IndexCoverage> coverage() {
    List<Held> held = held();
    if (held.isEmpty()) {
      return List.of();
    }
    List<List<String>> names = names(held);
    if (names.isEmpty()) {
      long bytes = held.stream().mapToLong(Held::bytes).sum();
      return List.of(
          new IndexCoverage(List.of(), 0, held.size(), files.size() - held.size(), bytes));
    }
    Map<String, Held> byPath = new HashMap<>();
    held.forEach(sidecar -> byPath.put(sidecar.file().file().path(), sidecar));
    List<List<IndexCoverage>> byFile =
        forEach(
            file ->
                names.stream()
                    .map(name -> coverage(name, file, byPath.get(file.file().path())))
                    .toList());
    return IntStream.range(0, names.size())
        .mapToObj(
            i -> byFile.stream().map(all -> all.get(i)).reduce(IndexCoverage::plus).orElseThrow())
        .toList();
  }

  private IndexCoverage coverage(List<String> column, DataFile file, @Nullable Held sidecar) {
    for (Part part : sidecar == null ? List.<Part>of() : sidecar.parts()) {
      if (folded(part.column()).equals(folded(column))) {
        int current = requireNonNull(sidecar).current() ? 1 : 0;
        return new IndexCoverage(column, current, 1 - current, 0, part.bytes());
      }
    }
    if (sidecar != null && sidecar.parts().isEmpty()) {
      return new IndexCoverage(column, 0, 1, 0, 0);
    }
    boolean wanted = !Indexing.find(List.of(column), file, describe(file)).isEmpty();
    return new IndexCoverage(column, 0, 0, wanted ? 1 : 0, 0);
  }

  private static List<List<String>> names(List<Held> held) {
    Map<List<String>, List<String>> spellings = new HashMap<>();
    held.stream()
        .flatMap(sidecar -> sidecar.parts().stream())
        .forEach(part -> spellings.putIfAbsent(folded(part.column()), part.column()));
    return spellings.values().stream()
        .sorted(Comparator.comparing(name -> String.join(".", name)))
        .toList();
  }

  private static List<String> folded(List<String> names) {
    return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }

  private List<Held> held() {
    return forEach(this::held).stream().flatMap(Optional::stream).toList();
  }

  private Optional<Held> held(DataFile file) {
    StoredFile sidecar =
        table.sidecars().mayExist(file) ? table.sidecars().find(file, context) : null;
    if (sidecar == null) {
      return Optional.empty();
    }
    FileContents contents;
    SidecarState state;
    try {
      contents = describe(file);
      state = SidecarState.of(sidecar, file.file(), contents, context);
    } catch (InlayException e) {
      context.cancellation().check();
      boolean refused = e.code() != ErrorCode.FILE_CHANGED;
      if (refused) {
        context.warnings().add("Passed over a sidecar that cannot be read: " + e.getMessage());
      }
      return Optional.of(new Held(file, false, List.of(), sidecar.size(), refused));
    }
    List<Part> parts = new ArrayList<>();
    Root root = state.root();
    for (int i = 0; root != null && i < root.columns().size(); i++) {
      ColumnIndex index = root.columns().get(i);
      List<String> name = indexing().nameInTable(index.name(), file, contents);
      parts.add(new Part(name, index.storedBytes() + root.filters().get(i).length()));
    }
    return Optional.of(new Held(file, state.problem() == null, parts, sidecar.size(), false));
  }

  private FileContents describe(DataFile file) {
    return file.describeIfReadable(context.quiet()).readAs(storedColumns());
  }

  private List<Field> storedColumns() {
    return table
        .columns()
        .subList(0, table.columns().size() - table.layout().partitionKeys().size());
  }

  private <T> List<T> forEach(Function<DataFile, T> request) {
    boolean remote =
        table.layout().isRemote() || files.stream().anyMatch(table.sidecars()::isRemote);
    return Background.mapIf(
        remote,
        files,
        file -> {
          context.cancellation().check();
          return request.apply(file);
        });
  }

  private Indexing indexing() {
    return new Indexing(
        table.sidecars().places(), storedColumns(), table.skipCorruptFiles(), context);
  }

  private void requireIndexable(List<String> names) {
    String name = String.join(".", names);
    List<Field> fields = table.columns();
    FileColumn column = FileColumn.named(names, fields);
    if (column == null) {
      throw new InlayException(
          ErrorCode.UNKNOWN_COLUMN,
          "Unknown column '%s' in %s.%s"
              .formatted(name, table.name(), Suggestions.hint(name, paths("", fields).toList())));
    }
    if (isPartitionKey(column.path().get(0))) {
      throw new InlayException(
          ErrorCode.INVALID_QUERY,
          "'" + name + "' is a partition key, so it needs no index: the paths tell its values");
    }
    DataType type = column.type(fields);
    if (!Indexer.accepts(type)) {
      throw new InlayException(
          ErrorCode.TYPE_MISMATCH,
          "Cannot index '%s', which is %s. An index takes a scalar column, or such a field of a struct"
              .formatted(name, type));
    }
  }

  /**
   * A managed table's keys are among its columns, and may have changed since a file was written.
   */
  private boolean isPartitionKey(int column) {
    String name = table.columns().get(column).name();
    return column >= storedColumns().size()
        || (!files.isEmpty()
            && files.stream().allMatch(file -> file.view().constant(name, true) != null));
  }

  private static Stream<String> paths(String prefix, List<Field> fields) {
    return fields.stream()
        .flatMap(
            field ->
                field.type() instanceof StructType struct
                    ? paths(prefix + field.name() + ".", struct.fields())
                    : Stream.of(prefix + field.name()));
  }
}
