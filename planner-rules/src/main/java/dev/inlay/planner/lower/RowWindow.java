package dev.inlay.planner.lower;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.type.SimpleType;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The rows that OFFSET and LIMIT keep. A missing or NULL count is no limit. */
record RowWindow(long offset, long count) {
  static RowWindow of(
      @Nullable RexNode offset, @Nullable RexNode fetch, ExpressionLowering lowering) {
    return new RowWindow(
        evaluate(offset, "OFFSET", 0, lowering),
        evaluate(fetch, "LIMIT", ScanRequest.NO_LIMIT, lowering));
  }

  /** How many rows are needed to fill it. */
  long end() {
    return count > ScanRequest.NO_LIMIT - offset ? ScanRequest.NO_LIMIT : offset + count;
  }

  private static long evaluate(
      @Nullable RexNode node, String clause, long otherwise, ExpressionLowering lowering) {
    if (node == null
        || !(lowering.evaluate(lowering.lower(node, List.of()), SimpleType.BIGINT)
            instanceof Long value)) {
      return otherwise;
    }
    if (value < 0) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT, clause + " cannot be negative: " + value);
    }
    return value;
  }
}
