package dev.inlay.lake.parquet.write;

import dev.inlay.engine.type.Values;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.parquet.metadata.Bounds;
import dev.inlay.lake.parquet.schema.Meaning;
import dev.inlay.lake.parquet.schema.Node;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;

/** Adds up the statistics of row groups, as far as {@link Bounds} would let a scan trust them. */
final class Summaries {
  private Summaries() {}

  static FileSummary of(List<WrittenLeaf> leaves, List<RowGroup> groups, long bytes) {
    return new FileSummary(
        groups.stream().mapToLong(RowGroup::getNum_rows).sum(),
        bytes,
        groups.stream().map(RowGroup::getFile_offset).toList(),
        leaves.stream().map(leaf -> of(leaf, groups)).toList());
  }

  private static FileSummary.Leaf of(WrittenLeaf leaf, List<RowGroup> groups) {
    Node.Leaf node = leaf.node();
    Bounds judge = new Bounds(node, node.meaning().order() != Meaning.Order.UNDEFINED, true);
    long bytes = 0;
    long nulls = 0;
    long nans = 0;
    List<ColumnFacts> withValues = new ArrayList<>();
    for (RowGroup group : groups) {
      ColumnMetaData chunk = group.getColumns().get(node.index()).getMeta_data();
      Statistics statistics = chunk.getStatistics();
      ColumnFacts facts = judge.of(statistics, group.getNum_rows());
      boolean countsNans = statistics.isSetNan_count() && node.levels().repetition() == 0;
      bytes += chunk.getTotal_compressed_size();
      nulls = add(nulls, facts.nullCount());
      nans = add(nans, countsNans ? statistics.getNan_count() : ColumnFacts.UNKNOWN_COUNT);
      if (facts.nullCount() != group.getNum_rows()) {
        withValues.add(facts);
      }
    }
    if (withValues.stream().anyMatch(facts -> facts.lowest() == null || facts.highest() == null)) {
      withValues.clear();
    }
    return new FileSummary.Leaf(
        leaf.element().getField_id(),
        bytes,
        nulls,
        nans,
        withValues.stream().map(ColumnFacts::lowest).min(Values::compare).orElse(null),
        withValues.stream().map(ColumnFacts::highest).max(Values::compare).orElse(null));
  }

  private static long add(long count, long more) {
    return count == ColumnFacts.UNKNOWN_COUNT || more == ColumnFacts.UNKNOWN_COUNT
        ? ColumnFacts.UNKNOWN_COUNT
        : count + more;
  }
}
