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
import dev.inlay.lake.index.format.Root;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.prune.Candidate;
import dev.inlay.lake.prune.Prospect;
import dev.inlay.lake.prune.StreamedFile;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.text.TextContents;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks one file's sidecar which rows can meet a scan's condition. */
public final class Lookup {
  private final DataFile file;
  private final FileContents contents;
  private final Condition condition;
  private final List<RuntimeCondition> joins;
  private final Remainder left;
  private final Payoff payoff;

  /**
   * @param condition what the file's path has left of the scan's
   * @param joins those whose keys are worth listing, if the sidecar has their column
   * @param left the row groups that statistics have left, in order
   * @param payoff the scan's
   */
  public Lookup(
      DataFile file,
      FileContents contents,
      Condition condition,
      List<RuntimeCondition> joins,
      List<Candidate> left,
      Payoff payoff) {
    this(
        file,
        contents,
        condition,
        joins,
        new Remainder.RowGroups(contents, left, !joins.isEmpty()),
        payoff);
  }

  /** The same for all of a text file, which is addressable and read in its table's types. */
  public Lookup(
      DataFile file,
      TextContents contents,
      StreamedFile whole,
      List<RuntimeCondition> joins,
      Payoff payoff) {
    this(
        file,
        contents,
        whole.filter().condition(),
        joins,
        new Remainder.WholeText(contents, whole),
        payoff);
  }

  private Lookup(
      DataFile file,
      FileContents contents,
      Condition condition,
      List<RuntimeCondition> joins,
      Remainder left,
      Payoff payoff) {
    this.file = file;
    this.contents = contents;
    this.condition = condition;
    this.joins = joins;
    this.left = left;
    this.payoff = payoff;
  }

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

  /** The parts of the file that have such rows, each with them. In doubt, all as they are. */
  public List<? extends Prospect> run(Sidecars sidecars, QueryContext context) {
    return run(sidecars, true, context);
  }

  /** The same if it takes no request, or else null. */
  public @Nullable List<? extends Prospect> runFromCache(Sidecars sidecars, QueryContext context) {
    try {
      return sidecars.isAtHand(file) ? run(sidecars, false, context) : null;
    } catch (OpenSidecar.NotCached e) {
      return null;
    }
  }

  private List<? extends Prospect> run(Sidecars sidecars, boolean mayRead, QueryContext context) {
    StoredFile found = sidecars.find(file, context);
    if (found == null) {
      payoff.note(left, left.parts());
      return left.parts();
    }
    boolean sparesBytes = left instanceof Remainder.WholeText;
    try (OpenSidecar sidecar = new OpenSidecar(found, mayRead, sparesBytes, context)) {
      if (SidecarState.describes(sidecar.root(), file.file(), contents)) {
        List<? extends Prospect> hits = ask(sidecar, sidecars.maxSelectivity(), context);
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
        return left.parts(); // A sidecar may be deleted or replaced at any time.
      }
    }
    context.counters().add(Counter.INDEX_STALE, 1);
    return left.parts();
  }

  private List<? extends Prospect> ask(OpenSidecar sidecar, double share, QueryContext context) {
    Gate gate = Gate.of(share, sidecar.root(), left, context.memory());
    ProbePlanner planner = new ProbePlanner(sidecar, left.columns(), gate);
    Condition open = withJoinKeys(withoutConstants(), sidecar.root());
    if (!planner.covers(open)) {
      return left.parts();
    }
    payoff.noteIndexedColumn();
    Probe probe = planner.plan(open);
    long[] rows =
        probe == null
            ? null
            : probe.run(sidecar.fetch(blocks(probe), left.rowGroups()), gate.rows());
    if (probe == null || rows == null) {
      context.counters().add(Counter.INDEX_SKIPPED, 1);
      return left.parts();
    }
    BitSet answered = new BitSet();
    probe.leaves().forEach(leaf -> answered.set(leaf.column()));
    List<? extends Prospect> hits =
        rows.length == 0 ? List.of() : left.narrow(rows, answered, sidecar);
    context.counters().add(rows.length == 0 ? Counter.INDEX_MISSES : Counter.INDEX_HITS, 1);
    return hits;
  }

  private Condition withJoinKeys(Condition stated, Root root) {
    List<Condition> parts = new ArrayList<>(List.of(stated));
    for (RuntimeCondition join : joins) {
      FileColumn stored = left.columns().get(join.column()).fileColumn();
      if (stored != null && root.find(stored) >= 0) {
        parts.add(Condition.within(join.column(), join.keys()));
      }
    }
    return Condition.allOf(parts);
  }

  /** A partition key or a column that the file lacks settles its part for the whole file. */
  private Condition withoutConstants() {
    Prospect any = left.parts().get(0);
    return condition.narrow(
        (column, wanted) ->
            left.columns().get(column).fileColumn() == null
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
}
