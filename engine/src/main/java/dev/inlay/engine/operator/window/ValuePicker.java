package dev.inlay.engine.operator.window;

import dev.inlay.engine.aggregate.AggregateCall;
import dev.inlay.engine.operator.group.Arguments;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import dev.inlay.engine.window.WindowCall;
import dev.inlay.engine.window.WindowFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The functions that give the value of another row: LAG, LEAD, and the first, last or nth of a
 * frame.
 */
final class ValuePicker implements Computation {
  private final WindowFunction function;
  private final Frames frames;
  private final CountedRows counted;
  private final @Nullable LongVector counts;

  /** The block's values, one NULL, and any defaults, so that every result is a position here. */
  private final Vector choices;

  private final int nullChoice;
  private final boolean hasDefaults;

  ValuePicker(WindowCall.Positional call, Block block) {
    List<Integer> arguments = call.arguments();
    Batch rows = block.rows();
    function = call.function();
    frames = new Frames(call.frame(), block);
    counted =
        call.ignoresNulls()
            ? CountedRows.of(rows, new Arguments(arguments.subList(0, 1), AggregateCall.NO_FILTER))
            : CountedRows.ALL;
    counts = arguments.size() > 1 ? block.counts(arguments.get(1)) : null;
    nullChoice = rows.size();
    hasDefaults = arguments.size() > 2;
    VectorBuilder builder = VectorBuilder.of(call.type());
    builder.appendAll(rows.column(arguments.get(0)));
    builder.appendNull();
    if (hasDefaults) {
      builder.appendAll(rows.column(arguments.get(2)));
    }
    choices = builder.build();
  }

  @Override
  public Vector compute(Block.Slice slice) {
    List<Spans> pieces = function.usesFrame() ? frames.of(slice, counted) : List.of();
    int[] picks = new int[slice.size()];
    for (int i = 0; i < picks.length; i++) {
      if (counts != null && counts.isNull(slice.row(i))) {
        picks[i] = nullChoice;
        continue;
      }
      long count =
          counts == null
              ? 1
              : Math.max(
                  -Integer.MAX_VALUE, Math.min(counts.values()[slice.row(i)], Integer.MAX_VALUE));
      picks[i] =
          switch (function) {
            case LAG -> ahead(slice, i, -count);
            case LEAD -> ahead(slice, i, count);
            case LAST_VALUE -> last(pieces, i);
            default -> nth(pieces, i, count);
          };
    }
    return choices.take(picks, picks.length);
  }

  @Override
  public long retainedBytes() {
    return choices.retainedBytes() + counted.retainedBytes();
  }

  private int ahead(Block.Slice slice, int i, long count) {
    int row = slice.row(i);
    if (count == 0) {
      return row;
    }
    long number = count < 0 ? counted.before(row) + count : counted.before(row + 1) + count - 1;
    if (number >= counted.before(slice.partitionStart(i))
        && number < counted.before(slice.partitionEnd(i))) {
      return counted.row((int) number);
    }
    return hasDefaults ? nullChoice + 1 + row : nullChoice;
  }

  private int nth(List<Spans> pieces, int i, long ordinal) {
    long skip = ordinal - 1;
    for (int piece = 0; piece < pieces.size() && skip >= 0; piece++) {
      Spans spans = pieces.get(piece);
      if (skip < spans.length(i)) {
        return counted.row(spans.from()[i] + (int) skip);
      }
      skip -= spans.length(i);
    }
    return nullChoice;
  }

  private int last(List<Spans> pieces, int i) {
    for (int piece = pieces.size() - 1; piece >= 0; piece--) {
      if (pieces.get(piece).length(i) > 0) {
        return counted.row(pieces.get(piece).to()[i] - 1);
      }
    }
    return nullChoice;
  }
}
