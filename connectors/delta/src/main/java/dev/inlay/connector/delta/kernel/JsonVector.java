package dev.inlay.connector.delta.kernel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.inlay.lake.bytes.Malformed;
import io.delta.kernel.data.ArrayValue;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.MapValue;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * A view of JSON values as a column. A value's type is checked when it is asked for.
 *
 * @param place the file and the field, for messages
 */
record JsonVector(DataType type, int size, IntFunction<JsonNode> values, Supplier<String> place)
    implements ColumnVector {
  @Override
  public DataType getDataType() {
    return type;
  }

  @Override
  public int getSize() {
    return size;
  }

  @Override
  public boolean isNullAt(int row) {
    JsonNode value = values.apply(row);
    return value.isNull() || value.isMissingNode();
  }

  @Override
  public boolean getBoolean(int row) {
    return require(row, JsonNode::isBoolean).booleanValue();
  }

  @Override
  public int getInt(int row) {
    return require(row, value -> value.isIntegralNumber() && value.canConvertToInt()).intValue();
  }

  @Override
  public long getLong(int row) {
    return require(row, value -> value.isIntegralNumber() && value.canConvertToLong()).longValue();
  }

  /** Some writers leave numbers and booleans unquoted in the maps of strings. */
  @Override
  public String getString(int row) {
    return require(row, value -> value.isValueNode() && !value.isNull()).asText();
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    StructField field = ((StructType) type).at(ordinal);
    return new JsonVector(
        field.getDataType(),
        size,
        row -> values.apply(row).path(field.getName()),
        () -> place.get() + " " + field.getName());
  }

  @Override
  public ArrayValue getArray(int row) {
    JsonNode array = require(row, JsonNode::isArray);
    return new Elements(
        new JsonVector(((ArrayType) type).getElementType(), array.size(), array::get, place));
  }

  @Override
  public MapValue getMap(int row) {
    List<Map.Entry<String, JsonNode>> entries =
        isNullAt(row) ? List.of() : List.copyOf(require(row, JsonNode::isObject).properties());
    MapType map = (MapType) type;
    return new Entries(
        new JsonVector(
            map.getKeyType(), entries.size(), i -> new TextNode(entries.get(i).getKey()), place),
        new JsonVector(map.getValueType(), entries.size(), i -> entries.get(i).getValue(), place));
  }

  @Override
  public void close() {}

  private JsonNode require(int row, Predicate<JsonNode> fits) {
    JsonNode value = values.apply(row);
    if (!fits.test(value)) {
      throw new Malformed(place.get() + " is missing or has the wrong type");
    }
    return value;
  }

  private record Elements(ColumnVector getElements) implements ArrayValue {
    @Override
    public int getSize() {
      return getElements.getSize();
    }
  }

  private record Entries(ColumnVector getKeys, ColumnVector getValues) implements MapValue {
    @Override
    public int getSize() {
      return getKeys.getSize();
    }
  }
}
