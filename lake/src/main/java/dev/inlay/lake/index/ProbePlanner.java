package dev.inlay.lake.index;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.lake.binding.BoundColumn;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.index.format.KeyFilter;
import dev.inlay.lake.index.format.KeyRange;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the parts of a condition that are worth looking up in one sidecar. */
final class ProbePlanner {
  /** A part of an AND is left to the scan if another is sure to find this many times fewer rows. */
  private static final int WORTHLESS_RATIO = 16;

  private final OpenSidecar sidecar;
  private final List<BoundColumn> columns;
  private final Gate gate;

  ProbePlanner(OpenSidecar sidecar, List<BoundColumn> columns, Gate gate) {
    this.sidecar = sidecar;
    this.columns = columns;
    this.gate = gate;
  }

  /** Whether the indexed columns are enough to narrow the rows of a condition. */
  boolean covers(Condition condition) {
    if (condition instanceof Condition.Within leaf) {
      return slot(leaf) >= 0;
    }
    return condition instanceof Condition.AnyOf any
        ? any.parts().stream().allMatch(this::covers)
        : condition.conjuncts().stream().anyMatch(this::covers);
  }

  /** A probe that finds at least the rows of a covered condition, or null if it costs too much. */
  @Nullable Probe plan(Condition condition) {
    if (condition instanceof Condition.Within leaf) {
      return planLeaf(leaf);
    }
    return condition instanceof Condition.AnyOf any ? planAny(any) : planAll(condition);
  }

  private @Nullable Probe planAny(Condition.AnyOf any) {
    List<Probe> parts = new ArrayList<>();
    long rows = 0;
    for (Condition part : any.parts()) {
      Probe probe = plan(part);
      rows += probe == null ? 0 : probe.atLeast();
      if (probe == null || rows > gate.rows()) {
        return null;
      }
      parts.add(probe);
    }
    return new Probe.Any(parts);
  }

  private @Nullable Probe planAll(Condition all) {
    List<Probe> parts = new ArrayList<>();
    for (Condition part : all.conjuncts()) {
      Probe probe = covers(part) ? plan(part) : null;
      if (probe != null && probe.atMost() == 0) {
        return probe;
      }
      if (probe != null) {
        parts.add(probe);
      }
    }
    long fewest = new Probe.All(parts).atMost();
    parts.removeIf(part -> part.atLeast() / WORTHLESS_RATIO > fewest);
    return parts.isEmpty() ? null : new Probe.All(parts);
  }

  private @Nullable Probe planLeaf(Condition.Within within) {
    int slot = slot(within);
    ValueSet stored = columns.get(within.column()).asStored(within.values());
    Probe.Leaf leaf =
        new Probe.Leaf(
            within.column(), slot, sidecar.root().columns().get(slot), KeyRange.covering(stored));
    if (leaf.atLeast() > gate.rows()) {
      return null;
    }
    KeyFilter filter = sidecar.filterAtHand(slot);
    if (filter == null
        && within.values().isPoints()
        && sidecar.hasEarnedFilter(slot, leaf.storedBytes())) {
      filter = sidecar.filter(slot);
    }
    leaf = filter == null ? leaf : leaf.without(filter);
    long allowed = within.values().isPoints() ? gate.bytes() : gate.rangeBytes();
    // The outer blocks of one range are the least that any lookup reads, however large they are.
    return leaf.blocks().cardinality() > 2 && leaf.storedBytes() > allowed ? null : leaf;
  }

  private int slot(Condition.Within leaf) {
    FileColumn stored = columns.get(leaf.column()).fileColumn();
    return stored == null ? -1 : sidecar.root().find(stored);
  }
}
