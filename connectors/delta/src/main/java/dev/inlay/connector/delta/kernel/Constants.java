package dev.inlay.connector.delta.kernel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.engine.ExpressionHandler;
import io.delta.kernel.expressions.Expression;
import io.delta.kernel.expressions.ExpressionEvaluator;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.expressions.PredicateEvaluator;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.StructType;
import java.util.Arrays;

/** All that a replay without a filter evaluates: a literal text, and which rows it has kept. */
final class Constants implements ExpressionHandler {
  @Override
  public ExpressionEvaluator getEvaluator(StructType input, Expression literal, DataType type) {
    JsonNode text = new TextNode((String) ((Literal) literal).getValue());
    return new ExpressionEvaluator() {
      @Override
      public ColumnVector eval(ColumnarBatch batch) {
        return new JsonVector(type, batch.getSize(), row -> text, literal::toString);
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public PredicateEvaluator getPredicateEvaluator(StructType input, Predicate predicate) {
    throw new UnsupportedOperationException();
  }

  @Override
  public ColumnVector createSelectionVector(boolean[] values, int from, int to) {
    boolean[] kept = Arrays.copyOfRange(values, from, to);
    return new JsonVector(
        BooleanType.BOOLEAN, kept.length, row -> BooleanNode.valueOf(kept[row]), () -> "a row");
  }
}
