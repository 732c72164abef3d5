package dev.inlay.engine.plan;

import java.util.List;
import java.util.stream.Stream;

/**
 * Which rows a join returns. Unless a kind says otherwise: the left's columns, then the right's.
 */
public enum JoinKind {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  /** The left rows that have a match. */
  SEMI,
  /** The left rows that have no match. */
  ANTI,
  /** The right rows that have a match. */
  RIGHT_SEMI,
  /** The right rows that have no match. */
  RIGHT_ANTI,
  /** LEFT, where a second match is an error: a scalar subquery. */
  SINGLE,
  /**
   * Each left row, with the value of IN. Among the right rows that match on the later keys and the
   * residual, it is TRUE if one is equal on the first key, else NULL if there is one for which
   * either side's first key is NULL, else FALSE.
   */
  MARK,
  /** Each left row, with whether it has a match. */
  EXISTS;

  /** Whether a left row without a match makes no difference, and so need not be read. */
  public boolean ignoresUnmatchedLeft() {
    return switch (this) {
      case INNER, RIGHT, SEMI, RIGHT_SEMI, RIGHT_ANTI -> true;
      case LEFT, FULL, ANTI, SINGLE, MARK, EXISTS -> false;
    };
  }

  /** Describes the result's columns, given descriptions of the inputs' and of the boolean. */
  public <T> List<T> columns(List<T> left, List<T> right, T mark) {
    return switch (this) {
      case INNER, LEFT, RIGHT, FULL, SINGLE ->
          Stream.concat(left.stream(), right.stream()).toList();
      case SEMI, ANTI -> left;
      case RIGHT_SEMI, RIGHT_ANTI -> right;
      case MARK, EXISTS -> Stream.concat(left.stream(), Stream.of(mark)).toList();
    };
  }
}
