package dev.inlay.lake.scan;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueMatcher;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.RuntimeCondition;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.lake.storage.StoredFile;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** What the readers of one scan share. */
final class ScanState {
  private final ScanRequest request;
  private final List<RuntimeCondition> runtime;
  private final List<RuntimeCondition> keyedJoins;
  private final BitSet pruningOnly;
  private final QueryContext context;
  private final IdentityHashMap<ValueSet, ValueMatcher> matchers = new IdentityHashMap<>();
  private final Set<StoredFile> filesRead = ConcurrentHashMap.newKeySet();

  private final AtomicInteger readersOpen = new AtomicInteger();

  ScanState(ScanRequest planned, QueryContext context) {
    this.request = planned.applyRuntime();
    this.runtime = planned.runtime();
    this.keyedJoins = planned.keyedJoins();
    this.pruningOnly = planned.pruningOnly();
    this.context = context;
    request
        .condition()
        .leaves()
        .forEach(leaf -> matchers.put(leaf.values(), newMatcher(leaf.column(), leaf.values())));
  }

  ScanRequest request() {
    return request;
  }

  List<RuntimeCondition> keyedJoins() {
    return keyedJoins;
  }

  /** Whether rows must be checked against this part of the condition. */
  boolean checksRows(Condition part) {
    return !(part instanceof Condition.Within leaf && pruningOnly.get(leaf.column()));
  }

  /** Whether a join supplied this residual, which is then cheap and cannot fail. */
  boolean isSieve(Expression residual) {
    return runtime.stream().anyMatch(published -> residual.equals(published.sieve()));
  }

  QueryContext context() {
    return context;
  }

  /** The request's own sets are prepared once, since an IN list may be long. */
  ValueMatcher matcher(int column, ValueSet values) {
    ValueMatcher prepared = matchers.get(values);
    // Sets such as NOT NULL are shared by columns of different types.
    return prepared != null && values.ranges().size() > 1 ? prepared : newMatcher(column, values);
  }

  private ValueMatcher newMatcher(int column, ValueSet values) {
    return ValueMatcher.of(values, request.columns().get(column).type());
  }

  void readerOpened() {
    readersOpen.incrementAndGet();
  }

  void readerClosed() {
    readersOpen.decrementAndGet();
  }

  /** How many threads each open reader could add to its own without passing the query's limit. */
  int spareThreads() {
    return Math.max(0, context.threads() / readersOpen.get() - 1);
  }

  /** Counts a row group of which some data page was decoded. */
  void countRead(StoredFile file) {
    context.counters().add(Counter.ROW_GROUPS_READ, 1);
    if (filesRead.add(file)) {
      context.counters().add(Counter.FILES_READ, 1);
    }
  }
}
