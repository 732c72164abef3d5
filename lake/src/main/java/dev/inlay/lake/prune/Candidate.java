package dev.inlay.lake.prune;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.condition.Verdict;
import dev.inlay.lake.binding.BoundColumn;
import dev.inlay.lake.format.BloomFilters;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row group that the scan may have to read, with what is still to be checked in it.
 *
 * @param matches null unless an index was used
 */
public record Candidate(
    StoredFile file,
    RowGroup group,
    List<BoundColumn> columns,
    Filter filter,
    @Nullable Matches matches)
    implements Prospect {
  public long rows() {
    return group.rows();
  }

  @Override
  public ColumnFacts facts(int column) {
    return columns.get(column).facts(group);
  }

  public long bytes(int column) {
    return columns.get(column).bytes(group);
  }

  /** Whether an index was asked about a column. */
  public boolean isAnswered(int column) {
    return matches != null && matches.answered().get(column);
  }

  /** {@code same} is this row group, with what the index knows of its pages. */
  public Candidate narrowTo(Matches found, RowGroup same) {
    return new Candidate(file, same, columns, filter, found);
  }

  /** The rows that can pass, before any evidence is read. */
  public List<Range> possibleRows() {
    return matches == null ? List.of(RowGroupPruner.rows(0, rows())) : matches.ranges();
  }

  /** What these bloom filters leave of the condition. */
  public Condition narrowBy(BloomFilters filters) {
    return filter
        .condition()
        .narrow(
            (column, wanted) ->
                isAbsent(column, wanted, filters) ? Verdict.NO_ROWS : Verdict.UNKNOWN);
  }

  private boolean isAbsent(int column, ValueSet wanted, BloomFilters filters) {
    ValueSet open = wanted.intersect(facts(column).possible());
    if (open.hasNull() || isAnswered(column)) {
      return false;
    }
    List<Object> values = new ArrayList<>();
    for (Range range : open.ranges()) {
      if (!range.isPoint()) {
        return false;
      }
      values.add(requireNonNull(range.low()));
    }
    return columns.get(column).excludes(filters, values);
  }

  public Candidate narrowByStatistics() {
    return new Candidate(
        file,
        group,
        columns,
        filter.narrow((column, wanted) -> wanted.judge(facts(column).possible())),
        matches);
  }
}
