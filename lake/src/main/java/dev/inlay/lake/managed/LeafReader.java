package dev.inlay.lake.managed;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.binding.BoundColumn;
import dev.inlay.lake.binding.ColumnBinder;
import dev.inlay.lake.fetch.Fetcher;
import dev.inlay.lake.fetch.PlannedReader;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.Sighting;
import dev.inlay.lake.parquet.ParquetFormat;
import dev.inlay.lake.storage.LazyRangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the scalar fields of a mapped schema from a file, as a list of boxed values for each row.
 */
final class LeafReader {
  private final StoredFile file;
  private final FileContents stored;
  private final List<BoundColumn> columns;
  private final QueryContext context;

  LeafReader(StoredFile file, FileContents stored, ManagedView view, QueryContext context) {
    this.file = file;
    this.stored = stored;
    this.context = context;
    List<Field> fields = MappedField.fields(view.schema());
    List<ScanColumn> leaves = new ArrayList<>();
    addLeaves(List.of(), fields, leaves);
    this.columns =
        new ColumnBinder(fields, fields.size(), leaves, context.warnings())
            .bind(
                new DataFile(file, ParquetFormat.INSTANCE, List.of(), Sighting.ABSENT, view),
                view.fields(stored));
  }

  /** For a file of deletes, which must have every field. */
  static LeafReader ofDeletes(StoredFile file, List<MappedField> schema, QueryContext context) {
    LeafReader reader =
        new LeafReader(
            file,
            ParquetFormat.INSTANCE.describe(file, context),
            new ManagedView(schema, List.of(), List.of()),
            context);
    if (reader.columns.stream().anyMatch(column -> column.fileColumn() == null)) {
      throw new InlayException(
          ErrorCode.CORRUPT_FILE,
          file.path()
              + " lacks a column that says which rows it deletes: "
              + MappedField.fields(schema));
    }
    return reader;
  }

  void readAll(Consumer<List<@Nullable Object>> rows) {
    stored.rowGroups().forEach(group -> read(group, (values, row) -> rows.accept(values)));
  }

  /** Each row comes with its number in the group. */
  void read(RowGroup group, ObjIntConsumer<List<@Nullable Object>> rows) {
    try (Fetcher fetcher = new Fetcher(context.stoppable());
        OpenRowGroup open = open(group, fetcher)) {
      List<ColumnReader> readers = columns.stream().map(column -> column.reader(open)).toList();
      for (int first = 0; first < group.rows(); first += Batch.MAX_ROWS) {
        context.cancellation().check();
        Selection batch =
            new Selection(first, null, (int) Math.min(Batch.MAX_ROWS, group.rows() - first));
        List<Vector> vectors = readers.stream().map(reader -> reader.read(batch)).toList();
        for (int row = 0; row < batch.count(); row++) {
          List<@Nullable Object> values = new ArrayList<>(vectors.size());
          for (Vector vector : vectors) {
            values.add(vector.get(row));
          }
          rows.accept(values, first + row);
        }
      }
    }
  }

  private OpenRowGroup open(RowGroup group, Fetcher fetcher) {
    if (!file.storage().isRemote()) {
      return group.open(new LazyRangeReader(file, context), context);
    }
    PlannedReader input = fetcher.reader(file);
    OpenRowGroup open = group.open(input, context);
    List<Range> all = List.of(new Range(0L, true, group.rows(), false));
    columns.stream()
        .map(BoundColumn::fileColumn)
        .filter(Objects::nonNull)
        .flatMap(column -> open.dataBytes(column, all).stream())
        .forEach(range -> input.plan(range, 1));
    return open;
  }

  private static void addLeaves(List<Integer> above, List<Field> fields, List<ScanColumn> into) {
    for (int i = 0; i < fields.size(); i++) {
      List<Integer> path = Stream.concat(above.stream(), Stream.of(i)).toList();
      Field field = fields.get(i);
      if (field.type() instanceof StructType struct) {
        addLeaves(path, struct.fields(), into);
      } else {
        into.add(new ScanColumn(path, field.name(), field.type()));
      }
    }
  }
}
