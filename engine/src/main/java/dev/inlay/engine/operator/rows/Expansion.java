package dev.inlay.engine.operator.rows;

import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.operator.pipeline.ListedSplits;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** Runs {@link Plan.Expand}. The copies of a batch share its vectors. */
public final class Expansion {
  private final Plan.Expand plan;
  private final List<Vector> nulls = new ArrayList<>();

  private Expansion(Plan.Expand plan) {
    this.plan = plan;
    plan.input().types().forEach(type -> nulls.add(ConstantVector.of(type, null, 1).value()));
  }

  public static Splits of(Plan.Expand plan, Splits input, OperatorContext context) {
    Expansion expansion = new Expansion(plan);
    Split placeholders = new LazySplit(0, () -> BatchReader.of(expansion.placeholders()));
    return new UnionSplits(
        List.of(
            new FlatMappedSplits(input, expansion::copies, context),
            new ListedSplits(List.of(placeholders))));
  }

  private FlatMappedSplits.Output copies(Batch batch) {
    PrimitiveIterator.OfInt sets = IntStream.range(0, plan.sets().size()).iterator();
    return () -> sets.hasNext() ? copy(batch, sets.nextInt(), true) : null;
  }

  private List<Batch> placeholders() {
    return IntStream.range(0, plan.sets().size())
        .filter(set -> plan.sets().get(set).isEmpty())
        .mapToObj(set -> copy(new Batch(nulls, 1), set, false))
        .toList();
  }

  private Batch copy(Batch batch, int set, boolean real) {
    List<Vector> columns = new ArrayList<>(batch.columns());
    for (int key = 0; key < plan.keyCount(); key++) {
      columns.add(
          plan.sets().get(set).get(key)
              ? batch.column(key)
              : new ConstantVector(nulls.get(key), batch.size()));
    }
    columns.add(ConstantVector.of(SimpleType.INTEGER, (long) set, batch.size()));
    columns.add(ConstantVector.of(SimpleType.BOOLEAN, real ? 1L : 0L, batch.size()));
    return new Batch(columns, batch.size());
  }
}
