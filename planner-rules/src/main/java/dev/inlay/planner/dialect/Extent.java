package dev.inlay.planner.dialect;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.runtime.Cancellation;
import java.util.function.Supplier;

/**
 * How large and deep a statement has grown in one pass over it. Each mention of a view or of a
 * named query is a copy, so its text does not tell.
 */
final class Extent {
  /** A query or a join takes about as much memory as this many parts of an expression. */
  private static final int PARTS_PER_LEVEL = 25;

  private static final String SUBJECT = "The statement, with its views and named queries in place,";

  private final Cancellation cancellation;
  private long parts;
  private int depth;

  /** The parts that the mentions of named queries will add when they are put in place. */
  private long promised;

  Extent(Cancellation cancellation) {
    this.cancellation = cancellation;
  }

  void add(long more) {
    cancellation.check();
    parts += more;
    Limit.PLAN_SIZE.check(parts, SUBJECT);
  }

  /** The parts so far, with those that are promised. */
  long size() {
    return parts + promised;
  }

  /** Notes a mention of a named query, or a further use of a subquery, of this size. */
  void promise(long size) {
    promised += size;
    Limit.PLAN_SIZE.check(promised, SUBJECT);
  }

  /** Does the work of a named query, whose own mentions count only where it is mentioned. */
  <T> Measured<T> measure(Supplier<T> work) {
    long partsBefore = parts;
    long promisedBefore = promised;
    T result = work.get();
    long size = parts - partsBefore + promised - promisedBefore;
    promised = promisedBefore;
    return new Measured<>(result, size);
  }

  record Measured<T>(T result, long size) {}

  /** Does the work of a query or a join that lies within the current one. */
  <T> T nested(Supplier<T> work) {
    add(PARTS_PER_LEVEL);
    Limit.SQL_DEPTH.check(++depth, SUBJECT);
    T result = work.get();
    depth--;
    return result;
  }
}
