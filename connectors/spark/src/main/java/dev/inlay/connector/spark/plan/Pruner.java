package dev.inlay.connector.spark.plan;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.lake.binding.BoundColumn;
import dev.inlay.lake.binding.ColumnBinder;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.format.StreamedContents;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileListing;
import dev.inlay.lake.layout.FileView;
import dev.inlay.lake.layout.WantedRows;
import dev.inlay.lake.prune.Candidate;
import dev.inlay.lake.prune.Filter;
import dev.inlay.lake.prune.PartitionPruner;
import dev.inlay.lake.scan.TableSource;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.text.TextFormat;
import dev.inlay.lake.text.csv.Precedents;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists a table once, and rules out what its paths can, and its footers where they pay. */
public final class Pruner {
  private final TableSource table;
  private final ScanRequest request;
  private final int ownKeys;
  private final int firstKey;
  private final PartitionPruner partitions;
  private final long maxFooters;
  private final QueryContext context;

  /** With more than {@code maxFooters} files, the cluster reads their footers sooner. */
  public Pruner(TableSource source, ScanRequest request, long maxFooters, QueryContext context) {
    this.table = source.forRequest(request);
    this.request = request;
    this.ownKeys = source.layout().partitionKeys().size();
    this.firstKey = source.columns().size() - ownKeys;
    this.partitions = new PartitionPruner(request, firstKey);
    this.maxFooters = maxFooters;
    this.context = context;
  }

  /** In the table's order. A file of up to {@code smallBytes} is never worth splitting. */
  public List<Survivor> survivors(long smallBytes) {
    List<DataFile> files = request.condition().isNever() ? List.of() : list();
    List<Survivor> survivors =
        files.size() > maxFooters
            ? files.stream().map(this::unopened).toList()
            : Background.mapIf(table.layout().isRemote(), files, file -> look(file, smallBytes));
    return survivors.stream()
        .filter(file -> file.groups() == null || !file.groups().isEmpty())
        .toList();
  }

  /** Those of some survivors whose partition values the request allows. */
  public List<Survivor> byKeys(List<Survivor> survivors) {
    WantedRows wanted = partitions.rows();
    return survivors.stream()
        .filter(each -> !partitions.forFile(each.file().keys()).keepsNone())
        .filter(each -> wanted.test().test(column -> recorded(each.file(), column)))
        .toList();
  }

  /** A managed table has no keys, and keeps each file's partition values in its view. */
  private ValueSet recorded(DataFile file, ScanColumn column) {
    FileView.Constant constant =
        file.view().constant(table.columns().get(column.path().get(0)).name(), true);
    return constant == null ? ValueSet.ALL : ValueSet.only(constant.value());
  }

  private List<DataFile> list() {
    List<DataFile> files = new ArrayList<>();
    long wanted = request.limit();
    try (FileListing listing = table.layout().list(partitions, context)) {
      while (wanted > 0) {
        context.cancellation().check();
        DataFile file = listing.next();
        if (file == null) {
          break;
        }
        Filter filter = partitions.forFile(file.keys());
        if (!filter.keepsNone()) {
          files.add(file);
        }
        if (wanted != ScanRequest.NO_LIMIT && files.size() <= maxFooters && filter.keepsAll()) {
          wanted -= certainRows(file);
        }
      }
    }
    return files;
  }

  private long certainRows(DataFile file) {
    FileContents footer = file.view().hasDeletions() ? null : footer(file);
    return footer == null ? 0 : rows(footer);
  }

  private Survivor look(DataFile file, long smallBytes) {
    Filter filter = partitions.forFile(file.keys());
    boolean pays = !filter.condition().isAlways() || file.file().size() > smallBytes;
    FileContents footer = pays ? footer(file) : null;
    if (footer == null) {
      return unopened(file);
    }
    List<BoundColumn> columns =
        new ColumnBinder(table.columns(), firstKey, request.columns(), context.warnings())
            .bind(file, file.view().fields(footer));
    double bytesPerRow = (double) file.file().size() / rows(footer);
    List<RowGroup> groups = footer.rowGroups();
    List<Survivor.Group> left = new ArrayList<>();
    for (int number = 0; number < groups.size(); number++) {
      RowGroup group = groups.get(number);
      if (new Candidate(file.file(), group, columns, filter, null)
          .narrowByStatistics()
          .filter()
          .keepsNone()) {
        context.counters().add(Counter.ROW_GROUPS_SKIPPED_BY_STATS, 1);
      } else {
        left.add(new Survivor.Group(number, group.rows(), Math.round(group.rows() * bytesPerRow)));
      }
    }
    return new Survivor(withOwnKeys(file), left);
  }

  /** Null for a file of records, which has none. */
  private @Nullable FileContents footer(DataFile file) {
    context.cancellation().check();
    FileContents contents =
        file.format() instanceof TextFormat || Precedents.followedBy(file.format()) != null
            ? null
            : file.describe(table.skipCorruptFiles(), context);
    return contents instanceof StreamedContents ? null : contents;
  }

  private Survivor unopened(DataFile file) {
    return new Survivor(withOwnKeys(file), null);
  }

  /** A task's scan adds the hidden column again. */
  private DataFile withOwnKeys(DataFile file) {
    return file.keys().size() == ownKeys ? file : file.withKeys(file.keys().subList(0, ownKeys));
  }

  static long rows(FileContents contents) {
    return contents instanceof StreamedContents records
        ? records.estimatedRows()
        : contents.rowGroups().stream().mapToLong(RowGroup::rows).sum();
  }
}
