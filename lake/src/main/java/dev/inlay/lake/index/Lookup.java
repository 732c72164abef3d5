package dev.inlay.lake.index;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.Verdict;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.RuntimeCondition;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.index.format.PageMaps;
import dev.inlay.lake.index.format.Root;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.prune.Candidate;
import dev.inlay.lake.prune.Matches;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Asks one file's sidecar which rows can meet a scan's condition.
 *
 * @param condition what the file's path has left of the scan's
 * @param joins those whose keys are worth listing, if the sidecar has their column
 * @param left the row groups that statistics have left, in order
 * @param payoff the scan's
 */
public record Lookup(
    DataFile file,
    FileContents contents,
    Condition condition,
    List<RuntimeCondition> joins,
    List<Candidate> left,
    Payoff payoff) {
  /** Whether the scan's earlier lookups have shown that this one would be wasted. */
  public boolean isPassedOver(Sidecars sidecars, QueryContext context) {
    if (sidecars.maxSelectivity() >= 1 || payoff.isWorthAsking(left)) {
      return false;
    }
    if (payoff.columnIsIndexed()) {
      context.counters().add(Counter.INDEX_SKIPPED, 1);
    }
    return true;
  }

  /** Those of the row groups that have such rows, each with them. In doubt, all as they are. */
  public List<Candidate> run(Sidecars sidecars, QueryContext context) {
    return run(sidecars, true, context);
  }

  /** The same if it takes no request, or else null. */
  public @Nullable List<Candidate> runFromCache(Sidecars sidecars, QueryContext context) {
    try {
      return sidecars.isListed(file) ? run(sidecars, false, context) : null;
    } catch (OpenSidecar.NotCached e) {
      return null;
    }
  }

  private List<Candidate> run(Sidecars sidecars, boolean mayRead, QueryContext context) {
    StoredFile found = sidecars.find(file, context);
    if (found == null) {
      payoff.note(left, left);
      return left;
    }
    try (OpenSidecar sidecar = new OpenSidecar(found, mayRead, context)) {
      if (SidecarState.describes(sidecar.root(), file.file(), contents)) {
        List<Candidate> hits = ask(sidecar, sidecars.maxSelectivity(), context);
        payoff.note(left, hits);
        return hits;
      }
    } catch (Malformed e) {
      // It is counted below.
    } catch (InlayException e) {
      context.cancellation().check();
      if (e.code() == ErrorCode.CANCELLED) {
        throw e;
      }
      if (e.code() == ErrorCode.FILE_CHANGED) {
        return left; // A sidecar may be deleted or replaced at any time.
      }
    }
    context.counters().add(Counter.INDEX_STALE, 1);
    return left;
  }

  private List<Candidate> ask(OpenSidecar sidecar, double share, QueryContext context) {
    Gate gate = Gate.of(share, sidecar.root().rows(), left, context.memory());
    ProbePlanner planner = new ProbePlanner(sidecar, left.get(0).columns(), gate);
    Condition open = withJoinKeys(withoutConstants(), sidecar.root());
    if (!planner.covers(open)) {
      return left;
    }
    payoff.noteIndexedColumn();
    Probe probe = planner.plan(open);
    int rowGroups = contents.rowGroups().size();
    long[] rows =
        probe == null ? null : probe.run(sidecar.fetch(blocks(probe), rowGroups), gate.rows());
    if (probe == null || rows == null) {
      context.counters().add(Counter.INDEX_SKIPPED, 1);
      return left;
    }
    BitSet answered = new BitSet();
    probe.leaves().forEach(leaf -> answered.set(leaf.column()));
    List<Candidate> hits =
        rows.length == 0 ? List.of() : divide(rows, answered, sidecar.pageMaps(rowGroups));
    context.counters().add(rows.length == 0 ? Counter.INDEX_MISSES : Counter.INDEX_HITS, 1);
    return hits;
  }

  private Condition withJoinKeys(Condition stated, Root root) {
    List<Condition> parts = new ArrayList<>(List.of(stated));
    for (RuntimeCondition join : joins) {
      FileColumn stored = left.get(0).columns().get(join.column()).fileColumn();
      if (stored != null && root.find(stored) >= 0) {
        parts.add(Condition.within(join.column(), join.keys()));
      }
    }
    return Condition.allOf(parts);
  }

  /** A partition key or a column that the file lacks settles its part for the whole file. */
  private Condition withoutConstants() {
    Candidate any = left.get(0);
    return condition.narrow(
        (column, wanted) ->
            any.columns().get(column).fileColumn() == null
                ? wanted.judge(any.facts(column).possible())
                : Verdict.UNKNOWN);
  }

  private static Map<Integer, BitSet> blocks(Probe probe) {
    Map<Integer, BitSet> blocks = new HashMap<>();
    probe
        .leaves()
        .forEach(
            leaf -> blocks.computeIfAbsent(leaf.slot(), slot -> new BitSet()).or(leaf.blocks()));
    return blocks;
  }

  private List<Candidate> divide(long[] rows, BitSet answered, PageMaps pages) {
    List<Candidate> hits = new ArrayList<>();
    Matches all = new Matches(rows, answered);
    long start = 0;
    for (int ordinal = 0, next = 0; next < left.size(); ordinal++) {
      RowGroup group = contents.rowGroups().get(ordinal);
      if (left.get(next).group() == group) {
        Candidate candidate = left.get(next++);
        Matches own = all.within(start, start + group.rows());
        if (joins.isEmpty() && candidate.filter().condition().isAlways()) {
          hits.add(candidate);
        } else if (own.rows().length > 0) {
          hits.add(candidate.narrowTo(own, pages.inform(group, ordinal)));
        }
      }
      start += group.rows();
    }
    return hits;
  }
}
