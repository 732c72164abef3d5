package dev.inlay.engine.condition;

/** What some evidence proves about a condition, for the rows that it describes. */
public enum Verdict {
  NO_ROWS,
  UNKNOWN,
  ALL_ROWS
}
