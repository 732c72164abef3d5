package dev.inlay.lake.scan;

import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.lake.prune.BestFirst;
import dev.inlay.lake.prune.Candidate;
import dev.inlay.lake.prune.Prospect;
import dev.inlay.lake.prune.StreamedFile;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns candidates into splits, doing without those that a limit, a top-N or metadata makes
 * needless.
 */
final class TableScan implements Splits {
  /**
   * Longer lists of values are hashed by the threads that read, and not while splits are claimed.
   */
  private static final int MAX_VALUES_AT_ONCE = 16;

  private final Candidates candidates;
  private final boolean asksCachedFilters;
  private final ScanState scan;
  private final @Nullable BestFirst bestFirst;
  private final @Nullable PartialAggregates partials;
  private @Nullable Iterator<Prospect> arranged;
  private @Nullable Cutting cutting;

  /**
   * How many more rows the limit needs, beyond those that splits handed out are certain to give.
   */
  private long wanted;

  TableScan(Candidates candidates, ScanState scan) {
    ScanRequest request = scan.request();
    this.candidates = candidates;
    this.scan = scan;
    this.asksCachedFilters =
        request
            .condition()
            .leaves()
            .allMatch(leaf -> leaf.values().ranges().size() <= MAX_VALUES_AT_ONCE);
    this.bestFirst = request.top() == null ? null : new BestFirst(request.top());
    this.partials = request.aggregates().isEmpty() ? null : new PartialAggregates(request);
    this.wanted = request.condition().isNever() ? 0 : request.limit();
  }

  @Override
  public @Nullable Split next() {
    while (wanted > 0 && (partials == null || !partials.isFull())) {
      Split split = cutting == null ? advance() : cut(cutting);
      if (split != null) {
        return split;
      }
    }
    return partials == null ? null : partials.drain();
  }

  /** Goes on to the next row group or streamed file. Null if that gives no split of its own. */
  private @Nullable Split advance() {
    Prospect next = bestFirst == null ? candidates.next() : nextContender(bestFirst);
    if (next instanceof StreamedFile file) {
      cutting = new Cutting(file, scan);
    } else if (!(next instanceof Candidate candidate)) {
      wanted = 0;
    } else if (isRuledOutAtOnce(candidate)) {
      scan.context().counters().add(Counter.ROW_GROUPS_SKIPPED_BY_BLOOM, 1);
    } else if (partials == null || !partials.addFromMetadata(candidate)) {
      return split(candidate);
    }
    return null;
  }

  private @Nullable Split cut(Cutting file) {
    candidates.beforeWaiting();
    Split split = file.next();
    if (split == null) {
      cutting = null;
      file.close();
    }
    return split;
  }

  /** A split, and the thread that it may wake, cost more than asking a filter that is in memory. */
  private boolean isRuledOutAtOnce(Candidate candidate) {
    return asksCachedFilters
        && candidate.narrowBy(candidate.group().cachedBloomFilters()).isNever();
  }

  private Split split(Candidate candidate) {
    if (!candidate.filter().keepsAll()) {
      return new RowGroupSplit(candidate, candidate.rows(), scan);
    }
    long rows = Math.min(wanted, candidate.rows());
    wanted -= rows;
    return new RowGroupSplit(candidate, rows, scan);
  }

  private @Nullable Prospect nextContender(BestFirst order) {
    if (arranged == null) {
      arranged =
          order
              .arrange(Stream.generate(candidates::next).takeWhile(Objects::nonNull).toList())
              .iterator();
    }
    while (arranged.hasNext()) {
      Prospect candidate = arranged.next();
      if (order.contends(candidate)) {
        return candidate;
      }
      scan.context().counters().add(Counter.ROW_GROUPS_SKIPPED_BY_STATS, 1);
    }
    return null;
  }

  @Override
  public void close() {
    try (candidates) {
      if (cutting != null) {
        cutting.close();
      }
    }
  }
}
