package dev.inlay.engine.operator.rows;

import dev.inlay.engine.generator.Generator;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs {@link Plan.Generate} on one batch. However long a sequence is, it streams. */
public final class Generation implements FlatMappedSplits.Output {
  private static final long UNKNOWN = -1;

  private final Plan.Generate plan;
  private final Batch kept;
  private final Generator.Sequences sequences;
  private int[] rows;
  private long[] positions;
  private int row;
  private long length = UNKNOWN;
  private long position;

  private Generation(Plan.Generate plan, Batch input) {
    List<Vector> columns = input.columns();
    int firstArgument = columns.size() - plan.generator().arity();
    this.plan = plan;
    this.kept = new Batch(columns.subList(0, firstArgument), input.size());
    this.sequences = plan.generator().open(columns.subList(firstArgument, columns.size()));
    this.rows = new int[input.size()];
    this.positions = new long[input.size()];
  }

  public static Splits of(Plan.Generate plan, Splits input, OperatorContext context) {
    return new FlatMappedSplits(input, batch -> new Generation(plan, batch), context);
  }

  @Override
  public @Nullable Batch next() {
    int count = advance();
    if (count == 0) {
      return null;
    }
    List<Vector> columns = new ArrayList<>(kept.take(rows, count).columns());
    columns.addAll(sequences.read(rows, positions, count));
    if (plan.numbered()) {
      long[] numbers = new long[count];
      Arrays.setAll(numbers, i -> positions[i] + 1);
      columns.add(new LongVector(numbers, Generator.padding(positions, count), count));
    }
    return new Batch(columns, count);
  }

  /** Lists the rows and positions of the next batch, and returns how many there are. */
  private int advance() {
    int count = 0;
    while (row < kept.size() && count < Batch.MAX_ROWS) {
      if (length == UNKNOWN) {
        length = sequences.length(row);
        position = length == 0 && plan.outer() ? Generator.NO_POSITION : 0;
      }
      int end = count + (int) Math.min(length - position, Batch.MAX_ROWS - count);
      if (end > rows.length) {
        rows = Arrays.copyOf(rows, Math.min(2 * end, Batch.MAX_ROWS));
        positions = Arrays.copyOf(positions, rows.length);
      }
      for (; count < end; count++) {
        rows[count] = row;
        positions[count] = position++;
      }
      if (position == length) {
        row++;
        length = UNKNOWN;
      }
    }
    return count;
  }
}
