package dev.inlay.connector.delta.kernel;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Some of a log file's actions, with a column for each kind. */
record ActionBatch(List<StructField> fields, List<ColumnVector> columns, int size)
    implements ColumnarBatch {
  static ColumnarBatch of(List<ObjectNode> actions, StructType schema, String file) {
    JsonVector rows =
        new JsonVector(schema, actions.size(), actions::get, () -> "in " + file + ",");
    return new ActionBatch(
        schema.fields(),
        IntStream.range(0, schema.length()).mapToObj(rows::getChild).toList(),
        actions.size());
  }

  @Override
  public StructType getSchema() {
    return new StructType(fields);
  }

  @Override
  public ColumnVector getColumnVector(int ordinal) {
    return columns.get(ordinal);
  }

  @Override
  public int getSize() {
    return size;
  }

  @Override
  public ColumnarBatch withNewColumn(int ordinal, StructField field, ColumnVector column) {
    ActionBatch wider = copy();
    wider.fields.add(ordinal, field);
    wider.columns.add(ordinal, column);
    return wider;
  }

  @Override
  public ColumnarBatch withDeletedColumnAt(int ordinal) {
    ActionBatch narrower = copy();
    narrower.fields.remove(ordinal);
    narrower.columns.remove(ordinal);
    return narrower;
  }

  private ActionBatch copy() {
    return new ActionBatch(new ArrayList<>(fields), new ArrayList<>(columns), size);
  }
}
