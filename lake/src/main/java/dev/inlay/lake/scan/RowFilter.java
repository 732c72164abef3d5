package dev.inlay.lake.scan;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.condition.Verdict;
import dev.inlay.engine.expression.Evaluator;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.source.ScanAggregate;
import dev.inlay.engine.source.TopRows;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.format.Deletions;
import dev.inlay.lake.prune.Candidate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Checks the rows of one row group, a step at a time, so that each step decodes only the rows that
 * passed those before it: the condition's parts on one column, from the smallest up, the sieves of
 * joins, the parts on several columns, the bound of a top-N, and then the residuals.
 */
final class RowFilter {
  private final Candidate candidate;
  private final ScanState scan;
  private final IdentityHashMap<ValueSet, Map<Integer, SetSelector>> selectors =
      new IdentityHashMap<>(2);
  private final List<Step> steps = new ArrayList<>();
  private int[] passing = {};

  /** {@code neededAfter} has the columns that a later step, or the result, reads. */
  private record Step(Selector selector, BitSet reads, BitSet neededAfter) {}

  RowFilter(Candidate candidate, ScanState scan) {
    this.candidate = candidate;
    this.scan = scan;
  }

  /** Judges a dictionary, and remembers the outcome for the rows that use it. */
  Verdict judge(int column, ValueSet wanted, Vector dictionary) {
    return selector(column, wanted).judge(dictionary);
  }

  /** The rows that can still be among the first of a top-N. */
  Condition contenders() {
    TopRows top = scan.request().top();
    return top == null ? Condition.always() : Condition.within(top.column(), top.contenders());
  }

  /** Sets the condition to check, which is what pruning left of the candidate's. */
  void prepare(Condition condition) {
    Deletions.InGroup deleted = candidate.filter().deleted();
    if (deleted != null) {
      steps.add(step(new LiveSelector(deleted.rows(scan.context())), new BitSet()));
    }
    addParts(condition, part -> part instanceof Condition.Within);
    addResiduals(scan::isSieve);
    addParts(condition, part -> !(part instanceof Condition.Within));
    TopRows top = scan.request().top();
    if (top != null) {
      BitSet key = new BitSet();
      key.set(top.column());
      // The bound moves as the query runs, so nothing about it is kept from batch to batch.
      steps.add(
          step(
              (batch, into) ->
                  scan.matcher(top.column(), top.contenders())
                      .select(batch.column(top.column()), into),
              key));
    }
    addResiduals(residual -> !scan.isSieve(residual));
    BitSet needed = resultColumns();
    for (int i = steps.size() - 1; i >= 0; i--) {
      steps.get(i).neededAfter().or(needed);
      needed.or(steps.get(i).reads());
    }
  }

  /** Narrows the batch to the rows that pass, and says whether there are any. */
  boolean apply(LazyBatch batch) {
    for (Step step : steps) {
      if (passing.length < batch.size()) {
        passing = new int[batch.size()];
      }
      int count = step.selector().select(batch, passing);
      if (count == 0) {
        return false;
      }
      batch.narrow(passing, count, step.neededAfter());
    }
    return true;
  }

  /** The columns that checking a condition, and the candidate's residuals, would read. */
  BitSet columnsToCheck(Condition condition) {
    BitSet columns = new BitSet();
    condition.conjuncts().stream()
        .filter(scan::checksRows)
        .forEach(part -> columns.or(columns(part)));
    candidate.filter().residuals().forEach(residual -> columns.or(residual.columns()));
    TopRows top = scan.request().top();
    if (top != null) {
      columns.set(top.column());
    }
    return columns;
  }

  private void addParts(Condition condition, Predicate<Condition> chosen) {
    condition.conjuncts().stream()
        .filter(chosen.and(scan::checksRows))
        .map(part -> step(selector(part), columns(part)))
        .sorted(
            Comparator.comparingLong(
                step -> step.reads().stream().mapToLong(candidate::bytes).sum()))
        .forEach(steps::add);
  }

  private void addResiduals(Predicate<Expression> chosen) {
    for (Expression residual : candidate.filter().residuals()) {
      if (chosen.test(residual)) {
        Evaluator evaluator = residual.newEvaluator();
        BitSet reads = residual.columns();
        steps.add(step((batch, into) -> evaluator.select(batch.view(reads), into), reads));
      }
    }
  }

  private static Step step(Selector selector, BitSet reads) {
    return new Step(selector, reads, new BitSet());
  }

  private Selector selector(Condition condition) {
    if (condition instanceof Condition.Within leaf) {
      return selector(leaf.column(), leaf.values());
    }
    if (condition instanceof Condition.AnyOf any) {
      return new VotingSelector(any.parts().stream().map(this::selector).toList(), 1);
    }
    return new VotingSelector(
        condition.conjuncts().stream().map(this::selector).toList(), condition.conjuncts().size());
  }

  private SetSelector selector(int column, ValueSet values) {
    return selectors
        .computeIfAbsent(values, set -> new HashMap<>())
        .computeIfAbsent(column, key -> new SetSelector(column, scan.matcher(column, values)));
  }

  private static BitSet columns(Condition condition) {
    BitSet columns = new BitSet();
    condition.leaves().forEach(leaf -> columns.set(leaf.column()));
    return columns;
  }

  BitSet resultColumns() {
    BitSet columns = new BitSet();
    scan.request().outputs().forEach(columns::set);
    scan.request().aggregates().stream()
        .filter(aggregate -> aggregate.kind() != ScanAggregate.Kind.COUNT_ROWS)
        .forEach(aggregate -> columns.set(aggregate.column()));
    return columns;
  }
}
