package dev.inlay.planner.dialect.operator;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.window.Frame;
import dev.inlay.engine.window.WindowFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Makes the engine's frame. The bounds of a RANGE are the key moved by the engine's own arithmetic.
 */
record FrameBinder(Expressions expressions, ToIntFunction<Expression> columnOf) {
  Frame bind(
      Over.Extent extent,
      List<Expression> keys,
      List<Over.Direction> order,
      List<Expression> offsets) {
    if (offsets.isEmpty() || extent.unit() != Frame.Unit.RANGE) {
      return frame(extent, offsets.stream().map(this::count).toList(), Frame.NO_COLUMN);
    }
    if (keys.size() != 1) {
      throw new InlayException(
          ErrorCode.INVALID_QUERY, "RANGE with an offset needs exactly one key in ORDER BY");
    }
    Expression key = widened(keys.get(0));
    List<Expression> targets = new ArrayList<>();
    for (Frame.Edge edge : List.of(extent.start(), extent.end())) {
      if (edge.hasOffset()) {
        boolean subtracts = (edge == Frame.Edge.PRECEDING) != order.get(0).descending();
        targets.add(
            expressions.call(subtracts ? "-" : "+", List.of(key, offsets.get(targets.size()))));
      }
    }
    DataType common = commonType(key.type(), targets);
    return frame(
        extent,
        targets.stream().map(target -> expressions.cast(target, common)).toList(),
        columnOf.applyAsInt(expressions.cast(key, common)));
  }

  private Expression count(Expression offset) {
    if (!WindowFunction.isCount(offset.type())) {
      throw new InlayException(
          ErrorCode.TYPE_MISMATCH,
          "The offset of ROWS or GROUPS must be a number, not " + offset.type());
    }
    return expressions.cast(offset, SimpleType.BIGINT);
  }

  /** A bound may lie beyond the range of a narrow key's type. */
  private Expression widened(Expression key) {
    DataType type = key.type();
    if (Types.isInteger(type) || type == SimpleType.NULL) {
      return expressions.cast(key, SimpleType.BIGINT);
    }
    if (!Types.isNumber(type) && !Types.isDateOrTimestamp(type) && !Types.isInterval(type)) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "RANGE with an offset from a key of type " + type + " is not supported");
    }
    return key;
  }

  private static DataType commonType(DataType key, List<Expression> targets) {
    DataType common = key;
    for (Expression target : targets) {
      common = Types.common(common, target.type());
      if (common == null) {
        throw new InlayException(
            ErrorCode.TYPE_MISMATCH, "The offset of RANGE does not suit a key of type " + key);
      }
    }
    return common;
  }

  private Frame frame(Over.Extent extent, List<Expression> values, int key) {
    return new Frame(
        extent.unit(),
        bound(extent.start(), values, 0),
        bound(extent.end(), values, values.size() - 1),
        extent.exclusion(),
        key);
  }

  private Frame.Bound bound(Frame.Edge edge, List<Expression> values, int index) {
    return new Frame.Bound(
        edge, edge.hasOffset() ? columnOf.applyAsInt(values.get(index)) : Frame.NO_COLUMN);
  }
}
