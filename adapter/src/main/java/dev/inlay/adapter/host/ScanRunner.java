package dev.inlay.adapter.host;

import dev.inlay.adapter.host.prune.Pruning;
import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.expression.Pushdown;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.planner.lower.ScanLowering;
import dev.inlay.planner.rel.ScanWork;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.function.Function0;
import org.apache.calcite.linq4j.function.Function2;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What the host's generated code calls, at each execution, for the rows of a scan. */
final class ScanRunner
    implements Function2<DataContext, Function0<Object[]>, Enumerable<@Nullable Object[]>> {
  private final HostLake lake;
  private final ScanLowering lowering;
  private final ScanWork.@Nullable FirstRows firstRows;
  private final Pruning pruning;

  ScanRunner(HostScan scan, Pruning pruning) {
    this.lake = scan.lake();
    this.lowering = new ScanLowering(scan.source(), scan.work());
    this.firstRows = scan.work().firstRows();
    this.pruning = pruning;
  }

  @Override
  public Enumerable<@Nullable Object[]> apply(DataContext host, Function0<Object[]> constants) {
    Pushdown pushdown = new Pushdown(condition(constants), List.of());
    long needed = rowsNeeded(host);
    Cancellation cancellation = cancellation(host);
    return new AbstractEnumerable<>() {
      @Override
      public Enumerator<@Nullable Object[]> enumerator() {
        return new RowEnumerator(() -> lowering.lower(pushdown, needed), lake, cancellation);
      }
    };
  }

  private Condition condition(Function0<Object[]> constants) {
    Object[] values;
    try {
      values = constants.apply();
    } catch (RuntimeException e) {
      // The host's filter may never come to this constant, and reports the failure if it does.
      return Condition.always();
    }
    return pruning.bind(Arrays.asList(values));
  }

  private long rowsNeeded(DataContext host) {
    if (firstRows == null) {
      return ScanRequest.NO_LIMIT;
    }
    RexNode skipped = firstRows.offset();
    long offset = skipped == null ? 0 : count(skipped, host);
    long fetch = count(firstRows.fetch(), host);
    return offset < 0 || fetch < 0 ? ScanRequest.NO_LIMIT : offset + fetch;
  }

  /** Negative for anything but a count that the host's runtime can hold. */
  private static long count(RexNode node, DataContext host) {
    Object value = null;
    if (node instanceof RexDynamicParam parameter) {
      value = host.get(parameter.getName());
    } else if (node instanceof RexLiteral literal) {
      value = literal.getValueAs(BigDecimal.class);
    }
    return value instanceof Number number && number.doubleValue() == number.intValue()
        ? number.intValue()
        : -1;
  }

  private static Cancellation cancellation(DataContext host) {
    AtomicBoolean flag = DataContext.Variable.CANCEL_FLAG.get(host);
    Long millis = DataContext.Variable.TIMEOUT.get(host);
    return new Cancellation(
        Duration.ofMillis(millis == null ? 0 : millis), flag == null ? new AtomicBoolean() : flag);
  }
}
