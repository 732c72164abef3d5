package dev.inlay.engine.operator.group;

import dev.inlay.engine.memory.MemoryAccount;
import dev.inlay.engine.operator.hash.SpilledPartitions;
import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.operator.pipeline.ListedSplits;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.operator.pipeline.Parallel;
import dev.inlay.engine.operator.pipeline.Scheduler;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.SliceReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Merges the groups that several threads found, and offers the final rows as splits. */
final class GroupMerge {
  /** A partition's table stays in cache at about this size. */
  private static final int GROUPS_PER_SPLIT = 1 << 15;

  private static final int MAX_PARTITIONS = 1024;

  /** Partitioning touches each group about three times, which so few threads do not make up for. */
  private static final int MAX_MERGED_IN_TURN = 3;

  /** A table that takes in the others may double twice. */
  private static final int ROOM_TO_GROW = 8;

  private GroupMerge() {}

  /** Takes over the partials. {@code empty} makes more of their kind. */
  static Splits of(List<Partial> shares, Supplier<Groups> empty, OperatorContext context) {
    List<Groups> partials = shares.stream().map(Partial::groups).toList();
    Groups largest = partials.stream().max(Comparator.comparingInt(Groups::size)).orElseGet(empty);
    long total = partials.stream().mapToLong(Groups::size).sum();
    if (shares.stream().anyMatch(Partial::hasSpilled)) {
      return byPartition(
          shares, total, SpilledPartitions.count(shares.get(0).level()), empty, context);
    }
    long bytes = partials.stream().mapToLong(Groups::retainedBytes).sum();
    boolean few =
        partials.size() <= MAX_MERGED_IN_TURN
            && bytes < context.query().memory().share() / ROOM_TO_GROW;
    if (total - largest.size() > GROUPS_PER_SPLIT && !few) {
      return byPartition(
          shares, total, (int) Math.min(MAX_PARTITIONS, total / GROUPS_PER_SPLIT), empty, context);
    }
    for (Groups partial : partials) {
      if (partial != largest) {
        largest.merge(partial, IntStream.range(0, partial.size()).toArray(), context);
        partial.release();
      }
    }
    return byRange(largest);
  }

  private static BatchReader read(Partial merged, Supplier<Groups> empty, OperatorContext context) {
    if (merged.hasSpilled()) {
      return new Scheduler(of(List.of(merged), empty, context), Scheduler.ALL_ROWS, context);
    }
    Groups groups = merged.groups();
    return new SliceReader(groups::rows, 0, groups.size(), groups::release);
  }

  private static Splits byRange(Groups groups) {
    List<Split> splits = new ArrayList<>();
    for (int next = 0; next < groups.size(); next += GROUPS_PER_SPLIT) {
      int first = next;
      int end = Math.min(groups.size(), first + GROUPS_PER_SPLIT);
      splits.add(
          new LazySplit(end - first, () -> new SliceReader(groups::rows, first, end, () -> {})));
    }
    return new ListedSplits(splits, groups::release);
  }

  /** Each partition is merged when its split is opened, so only a few exist at a time. */
  private static Splits byPartition(
      List<Partial> partials,
      long total,
      int count,
      Supplier<Groups> empty,
      OperatorContext context) {
    MemoryAccount.Holding holding = context.memory().newSpillingHolding(Groups.PURPOSE);
    holding.resize(total * Integer.BYTES);
    List<int[][]> partitions =
        Parallel.map(
            partials,
            partial -> partial.groups().size(),
            partial -> partial.partition(count),
            context);
    // The partitions of the first level run side by side, so those within them call for no help.
    long rows = partials.get(0).level() == 0 ? Math.max(total / count, Batch.MAX_ROWS) : 0;
    List<Split> splits = new ArrayList<>();
    for (int next = 0; next < count; next++) {
      int partition = next;
      splits.add(
          new LazySplit(
              rows,
              () -> {
                Partial merged = partials.get(0).below(empty.get());
                for (int i = 0; i < partials.size(); i++) {
                  merged
                      .groups()
                      .merge(partials.get(i).groups(), partitions.get(i)[partition], context);
                  partials.get(i).replay(partition, merged);
                }
                return read(merged, empty, context);
              }));
    }
    return new ListedSplits(
        splits,
        () -> {
          partials.forEach(partial -> partial.groups().release());
          holding.resize(0);
        });
  }
}
