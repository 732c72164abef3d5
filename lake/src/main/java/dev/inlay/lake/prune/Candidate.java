package dev.inlay.lake.prune;

import dev.inlay.lake.binding.BoundColumn;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;

/** A row group that the scan may have to read, with what is still to be checked in it. */
public record Candidate(StoredFile file, RowGroup group, List<BoundColumn> columns, Filter filter) {
  public long rows() {
    return group.rows();
  }

  public ColumnFacts facts(int column) {
    return columns.get(column).facts(group);
  }

  public long bytes(int column) {
    return columns.get(column).bytes(group);
  }

  public Candidate narrowByStatistics() {
    return new Candidate(
        file,
        group,
        columns,
        filter.narrow((column, wanted) -> wanted.judge(facts(column).possible())));
  }
}
