package dev.inlay.lake.prune;

import dev.inlay.lake.format.ColumnFacts;

/** Rows that a scan may have to read, with what is still to be checked in them. */
public sealed interface Prospect permits Candidate, StreamedFile {
  Filter filter();

  ColumnFacts facts(int column);
}
