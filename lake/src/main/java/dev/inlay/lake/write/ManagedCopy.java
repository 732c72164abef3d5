package dev.inlay.lake.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.catalog.Destination;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.WantedRows;
import dev.inlay.lake.managed.ManagedFile;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.NewFiles;
import dev.inlay.lake.managed.TableChange;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.managed.TableFormat;
import dev.inlay.lake.managed.TableVersion;
import dev.inlay.lake.managed.TableWriter;
import dev.inlay.lake.parquet.ParquetFormat;
import dev.inlay.lake.parquet.write.NumberedField;
import dev.inlay.lake.parquet.write.ParquetOptions;
import dev.inlay.lake.parquet.write.WrittenSchema;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.write.WriteOptions.IfExists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One execution of COPY to a table that a table format manages. If it fails or is cancelled, the
 * table has no new version and no new files.
 *
 * @param columns the plan's, with their names
 */
public record ManagedCopy(
    Plan plan,
    List<Field> columns,
    Destination target,
    WriteOptions options,
    Expressions expressions,
    QueryContext context) {
  private static final String FORMAT = "iceberg";

  /** New files are indexed like the first so many of the table's. */
  private static final int SAMPLE_FILES = 16;

  /** Whether the options ask for a table format. */
  public static boolean isAskedBy(WriteOptions options) {
    return FORMAT.equals(options.format());
  }

  /** Returns how many rows it wrote. */
  public long run() {
    Storage storage = target.address().storage();
    storage.writer(); // Fails at once where nothing can be written.
    TableFormat format = TableFormat.named(FORMAT, "COPY with FORMAT " + FORMAT);
    List<String> partitionBy = partitionBy();
    storage.forgetListings(context);
    ManagedTarget.check(target, context.afresh());
    boolean wasOneTable = target.isInOneTable();
    TableFolder folder = target.tableFolder();
    try (NewFiles files = new NewFiles(folder, context)) {
      TableChange change =
          TableWriter.of(format).change(folder, columns, partitionBy, files, context);
      if (!change.isNew() && options.ifExists() == IfExists.FAIL) {
        throw ExistingTable.alreadyExists(target.address().path());
      }
      // A query that reads its target must not see an older version than the one that it changes.
      context.memo().clear();
      IndexUpkeep indexes = indexUpkeep(NumberedField.fields(change.schema()));
      List<Set<List<String>>> inherited =
          change.isNew() ? List.of() : indexes.sample(someFiles(format.open(folder)));
      List<TableChange.Added> added = write(change, files);
      context.cancellation().check();
      Background.runUninterrupted(
          () -> change.commit(added, options.ifExists() == IfExists.OVERWRITE));
      storage.forgetListings(context);
      Copy.warnIfNoLongerOneTable(wasOneTable, target, context);
      indexes.cover(
          added.stream().map(file -> new Address(storage, file.path())).toList(), inherited);
      indexes.finish();
      return added.stream().mapToLong(file -> file.summary().rows()).sum();
    } finally {
      storage.forgetListings(context);
    }
  }

  private List<String> partitionBy() {
    Columns.requireDistinct(columns);
    if (options.dateFolders() != null) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "DATE_FOLDERS does not go with the FORMAT iceberg. Use PARTITION_BY on a DATE column");
    }
    List<Field> keys =
        options.partitionBy().stream()
            .map(name -> columns.get(Columns.find(name, columns, "PARTITION_BY")))
            .distinct()
            .toList();
    keys.forEach(Partitioning::checkKey);
    return Columns.names(keys);
  }

  private IndexUpkeep indexUpkeep(List<Field> stored) {
    List<List<String>> asked =
        options.index().stream().map(name -> IndexUpkeep.split(name, stored)).toList();
    for (List<String> names : asked) {
      Columns.find(names.get(0), stored, "INDEX");
      IndexUpkeep.requireIndexable(names, stored);
    }
    return new IndexUpkeep(target.sidecarPlaces(), ParquetFormat.INSTANCE, asked, context);
  }

  private List<DataFile> someFiles(ManagedTable table) {
    QueryContext own = context.afresh();
    try (Stream<ManagedFile> files =
        table.snapshot(TableVersion.LATEST, own).files(WantedRows.ALL, own)) {
      return files
          .limit(SAMPLE_FILES)
          .map(
              file ->
                  new StoredFile(file.address().storage(), file.address().path(), file.size(), ""))
          .map(file -> new DataFile(file, ParquetFormat.INSTANCE, List.of()))
          .toList();
    } catch (InlayException e) {
      context.cancellation().check();
      return List.of(); // Rows that cannot be read can still be added to, or replaced.
    }
  }

  private List<TableChange.Added> write(TableChange change, NewFiles files) {
    List<Expression> values =
        new ArrayList<>(
            new Fitting(target.address().path(), expressions).columns(columns, change.schema()));
    List<Integer> stored = IntStream.range(0, values.size()).boxed().toList();
    List<SortKey> order = RowOrder.of(new Plan.Project(plan, List.copyOf(values)));
    List<Integer> keys = new ArrayList<>();
    for (TableChange.Key key : change.keys()) {
      keys.add(positionOf(key, values));
    }
    boolean grouped =
        Set.copyOf(keys)
            .equals(
                order.stream().limit(keys.size()).map(SortKey::column).collect(Collectors.toSet()));
    WrittenSchema schema = WrittenSchema.numbered(change.schema());
    // Spark's vectorised reader of Iceberg tables has long refused the delta encodings.
    ParquetOptions parquet = ParquetOutput.options(options, schema.fields(), order).withoutDeltas();
    List<TableChange.Added> added = new ArrayList<>();
    try (EndingUploads uploads = new EndingUploads()) {
      Function<List<@Nullable Object>, FileSeries> starter =
          partition -> {
            Deque<String> started = new ArrayDeque<>();
            return new FileSeries(
                new ParquetOutput(
                    schema,
                    parquet,
                    file ->
                        added.add(
                            new TableChange.Added(started.remove(), partition, file.summary()))),
                () -> {
                  started.add(change.nextPath(partition));
                  return uploads.deferring(files.create(started.getLast()));
                },
                options.maxFileBytes(),
                context);
          };
      try (PartitionedFiles partitions = new PartitionedFiles(keys, stored, starter)) {
        Grouping.drain(new Plan.Project(plan, values), keys, grouped, context, partitions::write);
        partitions.finish();
      }
      uploads.await();
    }
    return added;
  }

  /** Where a key is among the values. One that is no column of the table is added to them. */
  private int positionOf(TableChange.Key key, List<Expression> values) {
    List<Integer> source = key.source();
    UnaryOperator<Vector> transform = key.transform();
    if (source.size() == 1 && transform == null) {
      return source.get(0);
    }
    Expression value = values.get(source.get(0));
    for (int field : source.subList(1, source.size())) {
      value = expressions.field(value, field);
    }
    values.add(transform == null ? value : new Derived(value, SimpleType.VARBINARY, transform));
    return values.size() - 1;
  }
}
