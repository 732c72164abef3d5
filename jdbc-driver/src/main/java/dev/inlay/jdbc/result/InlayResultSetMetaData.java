package dev.inlay.jdbc.result;

import dev.inlay.engine.type.Field;
import dev.inlay.jdbc.support.JdbcObject;
import dev.inlay.jdbc.support.SqlErrors;
import dev.inlay.jdbc.type.JdbcType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** Describes the columns of a result. Any of them may hold NULL, and none names its table. */
public final class InlayResultSetMetaData extends JdbcObject implements ResultSetMetaData {
  private final List<Field> columns;

  public InlayResultSetMetaData(List<Field> columns) {
    this.columns = columns;
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return field(column).name();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    return getColumnLabel(column);
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return type(column).code();
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return JdbcType.columnTypeName(field(column).type());
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return type(column).javaClass().getName();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return type(column).precision();
  }

  @Override
  public int getScale(int column) throws SQLException {
    return type(column).scale();
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return type(column).displaySize();
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return type(column).isNumber();
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return type(column).isText();
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return always(column, columnNullable);
  }

  @Override
  public boolean isSearchable(int column) throws SQLException {
    return always(column, true);
  }

  @Override
  public boolean isAutoIncrement(int column) throws SQLException {
    return always(column, false);
  }

  @Override
  public boolean isCurrency(int column) throws SQLException {
    return always(column, false);
  }

  @Override
  public boolean isReadOnly(int column) throws SQLException {
    return always(column, true);
  }

  @Override
  public boolean isWritable(int column) throws SQLException {
    return always(column, false);
  }

  @Override
  public boolean isDefinitelyWritable(int column) throws SQLException {
    return always(column, false);
  }

  @Override
  public String getCatalogName(int column) throws SQLException {
    return always(column, "");
  }

  @Override
  public String getSchemaName(int column) throws SQLException {
    return always(column, "");
  }

  @Override
  public String getTableName(int column) throws SQLException {
    return always(column, "");
  }

  private Field field(int column) throws SQLException {
    return columns.get(SqlErrors.checkIndex("column", column, columns.size()));
  }

  private JdbcType type(int column) throws SQLException {
    return JdbcType.of(field(column).type());
  }

  private <T> T always(int column, T answer) throws SQLException {
    field(column);
    return answer;
  }
}
