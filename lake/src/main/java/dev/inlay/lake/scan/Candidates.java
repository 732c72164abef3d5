package dev.inlay.lake.scan;

import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.RuntimeCondition;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.TableEstimate;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.binding.BoundColumn;
import dev.inlay.lake.binding.ColumnBinder;
import dev.inlay.lake.format.Deletions;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.format.StreamedContents;
import dev.inlay.lake.index.Lookup;
import dev.inlay.lake.index.Payoff;
import dev.inlay.lake.index.Sidecars;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileListing;
import dev.inlay.lake.prune.Candidate;
import dev.inlay.lake.prune.Filter;
import dev.inlay.lake.prune.PartitionPruner;
import dev.inlay.lake.prune.Prospect;
import dev.inlay.lake.prune.StreamedFile;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.text.TextContents;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The row groups and streamed files that paths, footers and sidecars cannot rule out, in the
 * table's order. Remote sidecars are asked many at a time.
 */
final class Candidates implements AutoCloseable {
  private final ScanState scan;
  private final QueryContext context;
  private final QueryContext statement;
  private final PartitionPruner partitions;
  private final List<Field> storedColumns;
  private final ColumnBinder binder;
  private final Supplier<TableEstimate> estimates;
  private final Sidecars sidecars;
  private final List<RuntimeCondition> joins;
  private final Payoff payoff = new Payoff();
  private final FileQueue files;
  private final Runnable beforeFile;
  private final Deque<Prospect> ready = new ArrayDeque<>();

  /** The files after those that are ready. The first waits for a remote sidecar. */
  private final Deque<Supplier<List<? extends Prospect>>> waiting = new ArrayDeque<>();

  private final List<Background<List<? extends Prospect>>> lookups = new ArrayList<>();
  private volatile boolean closed;

  /**
   * @param statement outlives the scan, since the statement's first row waits for the listing
   * @param beforeFile runs before each step to another file, which may wait for storage
   */
  Candidates(TableSource table, ScanState scan, QueryContext statement, Runnable beforeFile) {
    ScanRequest request = scan.request();
    int firstKey = table.columns().size() - table.layout().partitionKeys().size();
    this.scan = scan;
    this.context = scan.context();
    this.statement = statement;
    this.beforeFile = beforeFile;
    this.partitions = new PartitionPruner(request, firstKey);
    this.storedColumns = table.columns().subList(0, firstKey);
    this.binder =
        new ColumnBinder(table.columns(), firstKey, request.columns(), context.warnings());
    this.estimates = table.estimates();
    this.sidecars = table.sidecars();
    this.joins = scan.keyedJoins();
    if (request
        .condition()
        .leaves()
        .anyMatch(leaf -> request.columns().get(leaf.column()).path().get(0) < firstKey)) {
      sidecars.lookAhead(statement);
    }
    FileListing listing = table.layout().list(partitions, statement);
    if (!partitions.mayStopEarly()) {
      listing = new EagerListing(listing, context.prerequisites());
    }
    // Without a filter, the first file usually satisfies a small limit.
    boolean needsFewFiles =
        partitions.mayStopEarly()
            && request.condition().isAlways()
            && request.residuals().isEmpty();
    this.files =
        new FileQueue(
            listing,
            table.layout().isRemote() && !needsFewFiles,
            table.skipCorruptFiles(),
            context);
  }

  /** To be called before anything that may wait for storage. */
  void beforeWaiting() {
    context.cancellation().check();
    beforeFile.run();
  }

  @Nullable Prospect next() {
    while (ready.isEmpty()) {
      beforeWaiting();
      FileQueue.Described described =
          waiting.size() < Background.REQUESTS_AT_ONCE ? files.next() : null;
      if (described != null && described.contents() instanceof StreamedContents records) {
        addStreamed(described.file(), records.readAs(storedColumns));
      } else if (described != null) {
        add(described.file(), described.contents(), described.deletions());
      } else if (waiting.isEmpty()) {
        return null;
      } else {
        ready.addAll(waiting.remove().get());
      }
    }
    return ready.remove();
  }

  private void addStreamed(DataFile file, StreamedContents contents) {
    List<BoundColumn> columns = binder.bind(file, contents.fields());
    StreamedFile whole =
        StreamedFile.of(file.file(), contents, columns, partitions.forFile(file.keys()), context);
    if (whole.filter().keepsNone()) {
      return;
    }
    if (contents instanceof TextContents text) {
      addText(file, text, whole);
    } else {
      enqueue(List.of(whole));
    }
  }

  /** An index comes before a declared order, since it finds the very records. */
  private void addText(DataFile file, TextContents contents, StreamedFile whole) {
    SortedLookup sorted = SortedLookup.of(contents, whole, storedColumns, scan);
    Lookup indexed = new Lookup(file, contents, whole, joins, payoff);
    boolean asks =
        sidecars.mayExist(file)
            && contents.text().isAddressable()
            && !(joins.isEmpty() && whole.filter().condition().isAlways())
            && !indexed.isPassedOver(sidecars, context);
    if (sorted != null) {
      Supplier<List<? extends Prospect>> search =
          () -> {
            List<? extends Prospect> found = asks ? indexed.run(sidecars, context) : List.of(whole);
            return found.contains(whole) ? sorted.run(estimates.get(), context) : found;
          };
      if (file.file().storage().isRemote() || sidecars.isRemote(file)) {
        enqueueLater(search);
      } else {
        enqueue(search.get());
      }
    } else if (asks) {
      ask(file, indexed);
    } else {
      enqueue(List.of(whole));
    }
  }

  private void add(DataFile file, FileContents contents, Deletions deletions) {
    Filter filter = partitions.forFile(file.keys());
    List<Candidate> left = narrowByStatistics(file, contents, filter, deletions);
    if (!sidecars.mayExist(file)
        || left.isEmpty()
        || (joins.isEmpty()
            && left.stream().allMatch(candidate -> candidate.filter().condition().isAlways()))) {
      enqueue(left);
      return;
    }
    Lookup lookup = new Lookup(file, contents, filter.condition(), joins, left, payoff);
    if (lookup.isPassedOver(sidecars, context)) {
      enqueue(left);
      return;
    }
    ask(file, lookup);
  }

  private void ask(DataFile file, Lookup lookup) {
    List<? extends Prospect> found =
        sidecars.isRemote(file)
            ? lookup.runFromCache(sidecars, context)
            : lookup.run(sidecars, context);
    if (found == null) {
      enqueueLater(() -> lookup.run(sidecars, context));
    } else {
      enqueue(found);
    }
  }

  private void enqueueLater(Supplier<List<? extends Prospect>> lookup) {
    Background<List<? extends Prospect>> asking =
        Background.request(() -> closed ? List.of() : lookup.get());
    lookups.add(asking);
    waiting.add(
        () -> {
          lookups.remove(asking);
          return asking.await();
        });
  }

  private void enqueue(List<? extends Prospect> candidates) {
    if (waiting.isEmpty()) {
      ready.addAll(candidates);
    } else if (!candidates.isEmpty()) {
      waiting.add(() -> candidates);
    }
  }

  private List<Candidate> narrowByStatistics(
      DataFile file, FileContents contents, Filter filter, Deletions deletions) {
    List<BoundColumn> columns = binder.bind(file, file.view().fields(contents));
    List<Candidate> left = new ArrayList<>();
    long firstRow = 0;
    List<RowGroup> groups = contents.rowGroups();
    for (int i = 0; i < groups.size(); firstRow += groups.get(i++).rows()) {
      if (!file.portion().includes(i, groups.size())) {
        continue;
      }
      RowGroup group = groups.get(i);
      Deletions.InGroup deleted = deletions.in(group, firstRow);
      Candidate candidate =
          new Candidate(file.file(), group, columns, filter.without(deleted), null)
              .narrowByStatistics();
      if (candidate.filter().keepsNone() || (deleted != null && deleted.count() == group.rows())) {
        context.counters().add(Counter.ROW_GROUPS_SKIPPED_BY_STATS, 1);
      } else {
        left.add(candidate);
      }
    }
    return left;
  }

  /** No lookup outlives the scan, since it would add to counters that have been reported. */
  @Override
  public void close() {
    closed = true;
    files.close();
    lookups.forEach(Background::finish);
    sidecars.finishLooking(statement);
  }
}
