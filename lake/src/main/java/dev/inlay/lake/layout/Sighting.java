package dev.inlay.lake.layout;

/** What the search for a data file showed of a sidecar beside it. */
public enum Sighting {
  PRESENT,
  ABSENT,
  /** The file was found by its name, and its folder was not listed. */
  UNKNOWN
}
