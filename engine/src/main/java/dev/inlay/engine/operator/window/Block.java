package dev.inlay.engine.operator.window;

import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.LongVector;
import java.util.List;

/**
 * Whole partitions in order, as flat vectors. A partition is a run of groups, and a group is a run
 * of peers: rows that tie in the order.
 */
final class Block {
  private final Batch rows;
  private final List<DataType> types;
  private final List<SortKey> order;

  /** The first row of each group, and then the number of rows. */
  private final int[] groupStarts;

  /** The first group of each partition, and then the number of groups. */
  private final int[] firstGroups;

  Block(Batch rows, List<DataType> types, List<Integer> partition, List<SortKey> order) {
    this.rows = rows;
    this.types = types;
    this.order = order;
    boolean[] startsPartition = new boolean[rows.size()];
    startsPartition[0] = true;
    partition.forEach(key -> RowComparison.markChanges(rows.column(key), startsPartition));
    boolean[] startsGroup = startsPartition.clone();
    order.forEach(key -> RowComparison.markChanges(rows.column(key.column()), startsGroup));

    groupStarts = new int[count(startsGroup) + 1];
    firstGroups = new int[count(startsPartition) + 1];
    int groups = 0;
    int partitions = 0;
    for (int row = 0; row < rows.size(); row++) {
      if (startsPartition[row]) {
        firstGroups[partitions++] = groups;
      }
      if (startsGroup[row]) {
        groupStarts[groups++] = row;
      }
    }
    groupStarts[groups] = rows.size();
    firstGroups[partitions] = groups;
  }

  Batch rows() {
    return rows;
  }

  DataType type(int column) {
    return types.get(column);
  }

  List<SortKey> order() {
    return order;
  }

  /** A column of BIGINT. */
  LongVector counts(int column) {
    return (LongVector) rows.column(column);
  }

  Slice slice(int first, int size) {
    return new Slice(first, size);
  }

  long retainedBytes() {
    return rows.retainedBytes() + Integer.BYTES * ((long) groupStarts.length + firstGroups.length);
  }

  private static int count(boolean[] flags) {
    int count = 0;
    for (boolean flag : flags) {
      count += flag ? 1 : 0;
    }
    return count;
  }

  /** Consecutive rows. Its methods take an index among them, and give positions in the block. */
  final class Slice {
    private final int first;
    private final int[] groups;
    private final int[] partitions;

    private Slice(int first, int size) {
      this.first = first;
      this.groups = new int[size];
      this.partitions = new int[size];
      int group = Search.first(0, groupStarts.length, next -> groupStarts[next] > first) - 1;
      int partition =
          Search.first(0, firstGroups.length, next -> groupStarts[firstGroups[next]] > first) - 1;
      for (int i = 0; i < size; i++) {
        group += groupStarts[group + 1] == first + i ? 1 : 0;
        partition += firstGroups[partition + 1] == group ? 1 : 0;
        groups[i] = group;
        partitions[i] = partition;
      }
    }

    int size() {
      return groups.length;
    }

    int row(int i) {
      return first + i;
    }

    int partitionStart(int i) {
      return groupStarts[firstGroups[partitions[i]]];
    }

    int partitionEnd(int i) {
      return groupStarts[firstGroups[partitions[i] + 1]];
    }

    int peersStart(int i) {
      return groupStarts[groups[i]];
    }

    int peersEnd(int i) {
      return groupStarts[groups[i] + 1];
    }

    int groupsBefore(int i) {
      return groups[i] - firstGroups[partitions[i]];
    }

    /** The row so many after this one, or the nearer end of the partition. */
    int rowAhead(int i, long rowCount) {
      return clamp(row(i) + rowCount, partitionStart(i), partitionEnd(i));
    }

    /** The start of the group so many after this row's, or the nearer end of the partition. */
    int groupAhead(int i, long groupCount) {
      return groupStarts[
          clamp(
              groups[i] + groupCount, firstGroups[partitions[i]], firstGroups[partitions[i] + 1])];
    }

    private static int clamp(long value, int least, int greatest) {
      return (int) Math.max(least, Math.min(value, greatest));
    }
  }
}
