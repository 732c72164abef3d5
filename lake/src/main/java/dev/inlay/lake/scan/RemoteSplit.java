package dev.inlay.lake.scan;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.TopRows;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.lake.fetch.PlannedReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.prune.Candidate;
import dev.inlay.lake.prune.RowGroupPruner;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.ByteRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row group of a remote file, whose bytes are requested before a thread comes to decode them.
 *
 * <p>If it is small or every row is wanted, all of its columns come in one round trip. Otherwise
 * one round brings its evidence, the next the pages that pruning leaves, and where matches are rare
 * a third brings the other columns of the rows that pass. A row group that holds its own layout
 * takes a round for that before them.
 */
final class RemoteSplit implements Split {
  /**
   * Evidence is small, but what follows it is not, so a row group that is asked first counts as
   * this.
   */
  private static final long ASKING_BYTES = 256 << 10;

  /** After this many batches with a match, the rest of the row group is fetched at once. */
  private static final int MAX_SEPARATE_MATCHES = 2;

  private final RowGroupSplit split;
  private final Candidate candidate;
  private final PlannedReader input;
  private final FetchPolicy policy;
  private final OpenRowGroup group;
  private final RowGroupReader reader;
  private final boolean awaitsLayout;
  private final long firstBytes;
  private boolean asksFirst;
  private @Nullable Background<Boolean> pruning;
  private List<Range> rows;

  /** The columns that wait for a match. */
  private final BitSet deferred = new BitSet();

  private long plannedBytes;
  private int matches;

  /** Plans the first round, for the fetcher's next dispatch. */
  RemoteSplit(RowGroupSplit split, PlannedReader input, FetchPolicy policy) {
    this.split = split;
    this.candidate = split.candidate();
    this.input = input;
    this.policy = policy;
    this.group = candidate.group().open(input, split.scan().context());
    this.reader = new RowGroupReader(split, group, this::fetchForMatch);
    this.rows =
        candidate.matches() == null
            ? List.of(RowGroupPruner.rows(0, split.rows()))
            : candidate.possibleRows();
    List<ByteRange> layout =
        group.layoutBytes().stream().filter(range -> !isAtHand(range)).toList();
    this.awaitsLayout = !layout.isEmpty();
    if (awaitsLayout) {
      layout.forEach(input::planApart);
    } else {
      planEvidenceOrData();
    }
    this.firstBytes = awaitsLayout || asksFirst ? ASKING_BYTES : plannedBytes;
  }

  private void planEvidenceOrData() {
    List<ByteRange> data = data(reader.columns(), rows);
    asksFirst =
        (!candidate.filter().keepsAll() || split.scan().request().top() != null)
            && !fetchesUnasked(data)
            && !isSettledByIndex();
    if (asksFirst) {
      planEvidence();
    } else {
      plan(data, (double) split.rows() / candidate.rows());
    }
  }

  /** About how many bytes its first round takes. */
  long firstBytes() {
    return firstBytes;
  }

  /** Goes on to the later rounds in the background, once the first has been dispatched. */
  void start() {
    if (awaitsLayout) {
      pruning = new Background<>(this::continueAfterLayout);
    } else if (asksFirst) {
      pruning = new Background<>(this::pruneAndFetch);
    }
  }

  /** Fetches the deferred columns now, if matches have turned out to be common. */
  synchronized void reconsider() {
    if (!deferred.isEmpty() && policy.expectsMatches()) {
      fetchDeferred(rows);
    }
  }

  @Override
  public long rows() {
    return split.rows();
  }

  @Override
  public long memory() {
    return split.memory();
  }

  @Override
  public BatchReader open() {
    if (pruning != null && !pruning.await()) {
      return BatchReader.of(List.of());
    }
    return new BatchReader() {
      @Override
      public @Nullable Batch next() {
        Batch batch = reader.next();
        if (batch == null && matches == 0) {
          policy.missed(plannedBytes);
        }
        return batch;
      }

      @Override
      public void close() {
        reader.close();
      }
    };
  }

  /** Whether an index has found the rows, and their pages are known, so nothing is left to ask. */
  private boolean isSettledByIndex() {
    return isAnswered()
        && stored(reader.columns())
            .flatMap(column -> group.pageMapBytes(column).stream())
            .allMatch(this::isAtHand);
  }

  private boolean isAtHand(ByteRange range) {
    return input.atHand(range.start()) >= range.length();
  }

  private boolean isAnswered() {
    return candidate.matches() != null
        && candidate
            .filter()
            .condition()
            .leaves()
            .allMatch(leaf -> candidate.isAnswered(leaf.column()));
  }

  private void planEvidence() {
    List<ByteRange> evidence = new ArrayList<>();
    candidate
        .filter()
        .condition()
        .leaves()
        .filter(leaf -> !candidate.isAnswered(leaf.column()))
        .forEach(
            leaf -> addEvidence(leaf.column(), FetchPolicy.namesValues(leaf.values()), evidence));
    TopRows top = split.scan().request().top();
    if (top != null) {
      addEvidence(top.column(), false, evidence);
    }
    stored(reader.columns()).map(group::pageMapBytes).forEach(evidence::addAll);
    plan(evidence, 1);
  }

  private void addEvidence(int column, boolean forValues, List<ByteRange> evidence) {
    FileColumn stored = candidate.columns().get(column).fileColumn();
    if (stored != null) {
      evidence.addAll(group.evidenceBytes(stored, forValues));
    }
  }

  private boolean continueAfterLayout() {
    planEvidenceOrData();
    input.dispatch();
    return !asksFirst || pruneAndFetch();
  }

  /** Says whether any rows are left to read. */
  private boolean pruneAndFetch() {
    List<Range> left = reader.prune();
    if (left.isEmpty()) {
      reader.close();
      return false;
    }
    BitSet others = reader.columns();
    others.andNot(reader.filterColumns());
    plan(data(reader.filterColumns(), left), 1);
    boolean fetchesOthers =
        reader.filterColumns().isEmpty() || isAnswered() || fetchesUnasked(data(others, left));
    synchronized (this) {
      rows = left;
      deferred.or(others);
      // Asked here, so that a change of the policy is seen either now or by reconsider.
      if (fetchesOthers || policy.expectsMatches()) {
        fetchDeferred(left);
      }
    }
    input.dispatch();
    return true;
  }

  private synchronized void fetchForMatch(Selection passing) {
    if (matches++ == 0) {
      policy.matched();
    }
    if (deferred.isEmpty()) {
      return;
    }
    long first = passing.row(0);
    if (matches <= MAX_SEPARATE_MATCHES) {
      long last = passing.row(passing.count() - 1);
      plan(data(deferred, List.of(RowGroupPruner.rows(first, last + 1))), 1);
      input.dispatch();
    } else {
      ValueSet later = ValueSet.of(RowGroupPruner.rows(first, candidate.rows()));
      fetchDeferred(ValueSet.of(rows, false).intersect(later).ranges());
    }
  }

  private void fetchDeferred(List<Range> wanted) {
    plan(data(deferred, wanted), 1);
    deferred.clear();
    input.dispatch();
  }

  private boolean fetchesUnasked(List<ByteRange> ranges) {
    return policy.fetchesUnasked(length(ranges), candidate.file().storage());
  }

  private void plan(List<ByteRange> ranges, double share) {
    ranges.forEach(range -> input.plan(range, share));
    plannedBytes += length(ranges);
  }

  private List<ByteRange> data(BitSet columns, List<Range> wanted) {
    return stored(columns).flatMap(column -> group.dataBytes(column, wanted).stream()).toList();
  }

  private Stream<FileColumn> stored(BitSet columns) {
    return columns.stream()
        .mapToObj(column -> candidate.columns().get(column).fileColumn())
        .filter(Objects::nonNull);
  }

  private static long length(List<ByteRange> ranges) {
    return ranges.stream().mapToLong(ByteRange::length).sum();
  }
}
