package dev.inlay.jdbc.result;

import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.ValueText;
import dev.inlay.jdbc.support.SqlErrors;
import dev.inlay.jdbc.type.JdbcType;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A list. It is a copy, so it outlives its result set. */
public final class InlayArray implements Array {
  private final List<?> values;
  private final ListType type;
  private final ZoneId zone;

  public InlayArray(List<?> values, ListType type, ZoneId zone) {
    this.values = values;
    this.type = type;
    this.zone = zone;
  }

  @Nullable Object[] elements() {
    @Nullable Object[] elements = new Object[values.size()];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = JavaValues.ofNested(values.get(i), type.element(), zone);
    }
    return elements;
  }

  @Override
  public String getBaseTypeName() {
    return JdbcType.columnTypeName(type.element());
  }

  @Override
  public int getBaseType() {
    return JdbcType.of(type.element()).code();
  }

  @Override
  public Object getArray() throws SQLException {
    return SqlErrors.call(this::elements);
  }

  @Override
  public Object getArray(Map<String, Class<?>> typeMap) throws SQLException {
    InlayResultSet.checkNoTypeMap(typeMap);
    return getArray();
  }

  @Override
  public Object getArray(long index, int count) throws SQLException {
    return new InlayArray(slice(index, count), type, zone).getArray();
  }

  @Override
  public Object getArray(long index, int count, Map<String, Class<?>> typeMap) throws SQLException {
    InlayResultSet.checkNoTypeMap(typeMap);
    return getArray(index, count);
  }

  @Override
  public ResultSet getResultSet() throws SQLException {
    return getResultSet(1, values.size());
  }

  @Override
  public ResultSet getResultSet(Map<String, Class<?>> typeMap) throws SQLException {
    return getResultSet(1, values.size(), typeMap);
  }

  @Override
  public ResultSet getResultSet(long index, int count) throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Object value : slice(index, count)) {
      rows.add(Arrays.asList(index + rows.size(), value));
    }
    List<Field> columns =
        List.of(new Field("INDEX", SimpleType.INTEGER), new Field("VALUE", type.element()));
    return InlayResultSet.ofRows(columns, rows, zone);
  }

  @Override
  public ResultSet getResultSet(long index, int count, Map<String, Class<?>> typeMap)
      throws SQLException {
    InlayResultSet.checkNoTypeMap(typeMap);
    return getResultSet(index, count);
  }

  @Override
  public void free() {}

  @Override
  public String toString() {
    return ValueText.json(values, type, zone);
  }

  private List<?> slice(long index, int count) throws SQLException {
    SqlErrors.checkNotNegative("count", count);
    if (index < 1 || index > values.size() + 1L) {
      throw SqlErrors.invalidArgument(
          "There is no element " + index + " in an array of " + values.size());
    }
    return values.subList((int) index - 1, (int) Math.min(values.size(), index - 1 + count));
  }
}
