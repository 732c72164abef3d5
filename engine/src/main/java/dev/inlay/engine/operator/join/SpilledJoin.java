package dev.inlay.engine.operator.join;

import dev.inlay.engine.memory.SpillFile;
import dev.inlay.engine.operator.hash.SpilledPartitions;
import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.operator.pipeline.ListedSplits;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.operator.pipeline.Parallel;
import dev.inlay.engine.operator.pipeline.Scheduler;
import dev.inlay.engine.plan.JoinKey;
import dev.inlay.engine.plan.JoinKind;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A join whose right input does not fit in memory. Both inputs go to disk, divided by their keys,
 * and each pair of partitions is then an ordinary join and one split of the result.
 */
final class SpilledJoin {
  private final Plan.Join plan;
  private final OperatorContext context;

  /**
   * The keys that divide the rows. IN's first key cannot, while there are others: its NULLs match.
   */
  private final List<JoinKey> dividing;

  /** Right rows that every partition gets too. */
  private final List<Batch> everywhere = new ArrayList<>();

  private final SpillFile file;
  private final SpilledPartitions right;
  private boolean hasNullEverywhere;

  SpilledJoin(Plan.Join plan, OperatorContext context) {
    this.plan = plan;
    this.context = context;
    this.dividing =
        plan.kind() == JoinKind.MARK && plan.keys().size() > 1
            ? plan.keys().subList(1, plan.keys().size())
            : plan.keys();
    this.file = context.newSpillFile();
    this.right =
        new SpilledPartitions(
            plan.right().types(), dividing.stream().map(JoinKey::right).toList(), file);
  }

  /** Whether every match of a row can be brought into that row's partition. */
  static boolean isPossible(Plan.Join plan) {
    return !plan.keys().isEmpty() && !(isPlainIn(plan) && plan.residual() != null);
  }

  void addRight(Batch rows) {
    right.add(rows);
    if (isPlainIn(plan) && !hasNullEverywhere) {
      // IN also asks whether there is any right row, and any NULL: one of each is enough.
      Vector key = rows.column(plan.keys().get(0).right());
      OptionalInt nullRow = IntStream.range(0, rows.size()).filter(key::isNull).findFirst();
      hasNullEverywhere = nullRow.isPresent();
      if (everywhere.isEmpty() || hasNullEverywhere) {
        everywhere.add(rows.take(new int[] {nullRow.orElse(0)}, 1));
      }
    }
  }

  /** Reads and closes the left input, and returns the result. */
  Splits join(Splits leftInput) {
    right.flush();
    List<Integer> keys = dividing.stream().map(JoinKey::left).toList();
    List<SpilledPartitions> left =
        Parallel.collect(
            leftInput,
            () -> new SpilledPartitions(plan.left().types(), keys, file),
            SpilledPartitions::add,
            context);
    left.forEach(SpilledPartitions::flush);
    return new ListedSplits(
        IntStream.range(0, SpilledPartitions.COUNT)
            .mapToObj(partition -> new LazySplit(Batch.MAX_ROWS, () -> join(left, partition)))
            .toList(),
        file::close);
  }

  private BatchReader join(List<SpilledPartitions> left, int partition) {
    // The partitions run side by side, so none of them claims rows enough to call for help.
    List<LazySplit> leftRows =
        left.stream().map(rows -> new LazySplit(0, () -> rows.read(partition))).toList();
    List<LazySplit> rightRows =
        List.of(
            new LazySplit(0, () -> right.read(partition)),
            new LazySplit(0, () -> BatchReader.of(everywhere)));
    Plan.Join part =
        new Plan.Join(
            plan.left(), plan.right(), plan.kind(), plan.keys(), plan.residual(), List.of());
    return new Scheduler(
        new HashJoin(part, new ListedSplits(leftRows), new ListedSplits(rightRows), context, false),
        Scheduler.ALL_ROWS,
        context);
  }

  private static boolean isPlainIn(Plan.Join plan) {
    return plan.kind() == JoinKind.MARK && plan.keys().size() == 1;
  }
}
