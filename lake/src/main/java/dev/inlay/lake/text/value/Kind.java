package dev.inlay.lake.text.value;

/** What some text looks like, under any convention. */
public enum Kind {
  NUMBER,
  /** A date, a time or both. */
  MOMENT,
  BOOLEAN,
  TEXT
}
