package dev.inlay.jdbc.result;

import static java.util.Objects.requireNonNullElse;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.Batch;
import dev.inlay.jdbc.support.SqlErrors;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.TimeZone;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A cursor over a stream of batches, of which it holds one at a time. */
public final class InlayResultSet extends ConvertingResultSet {
  private final RowSource source;
  private final List<Field> columns;
  private final ColumnCursor[] cursors;

  private volatile boolean closed;
  private @Nullable SQLException failure;

  /** The batch after the current one, if it was fetched early. */
  private @Nullable Batch upcoming;

  private boolean exhausted;
  private long rowsBeforeBatch;
  private int batchSize;
  private int row = -1;
  private boolean wasNull;

  /** Fetches the first batch, so that most errors come from the call that executes a statement. */
  public InlayResultSet(RowSource source, ZoneId zone) throws SQLException {
    this.source = source;
    this.columns = source.columns();
    this.cursors = new ColumnCursor[columns.size()];
    TimeZone jvmZone = TimeZone.getDefault();
    for (int i = 0; i < cursors.length; i++) {
      cursors[i] = new ColumnCursor(columns.get(i).type(), zone, jvmZone);
    }
    peek();
  }

  @Override
  public boolean next() throws SQLException {
    checkOpen();
    if (row + 1 < batchSize) {
      row++;
      return true;
    }
    rowsBeforeBatch += batchSize;
    batchSize = 0;
    row = -1;
    Batch batch = peek();
    upcoming = null;
    if (batch == null) {
      return false;
    }
    for (int i = 0; i < cursors.length; i++) {
      cursors[i].load(batch.column(i));
    }
    batchSize = batch.size();
    row = 0;
    return true;
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    checkOpen();
    return row < 0 && upcoming != null;
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    checkOpen();
    return row < 0 && rowsBeforeBatch > 0;
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isLast() throws SQLException {
    checkOpen();
    return row >= 0 && row == batchSize - 1 && peek() == null;
  }

  @Override
  public int getRow() throws SQLException {
    checkOpen();
    return row < 0 ? 0 : (int) Math.min(rowsBeforeBatch + row + 1, Integer.MAX_VALUE);
  }

  @Override
  public void close() throws SQLException {
    if (!closed) {
      closed = true;
      SqlErrors.run(source::close);
      source.resultSetClosed();
    }
  }

  @Override
  public boolean isClosed() {
    return closed || source.isOwnerClosed();
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    checkOpen();
    return source.statement();
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return new InlayResultSetMetaData(columns);
  }

  @Override
  List<Field> columns() {
    return columns;
  }

  @Override
  public boolean wasNull() throws SQLException {
    checkOpen();
    return wasNull;
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    ColumnCursor cursor = cursor(column);
    try {
      Object value = cursor.getObject(row);
      wasNull = value == null;
      return value;
    } catch (RuntimeException | Error e) {
      throw unreadable(column, e);
    }
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    if (type == null) {
      throw SqlErrors.invalidArgument("getObject needs a class");
    }
    return cursor(column).gives(type)
        ? type.cast(getObject(column))
        : convert(column, cell -> cell.to(type));
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    ColumnCursor cursor = cursor(column);
    if (cursor.holdsIntegers()) {
      return checkNull(cursor) ? null : Long.toString(cursor.getLong(row));
    }
    return cursor.gives(String.class) ? (String) getObject(column) : convert(column, Cell::toText);
  }

  @Override
  public int getInt(int column) throws SQLException {
    ColumnCursor cursor = cursor(column);
    if (cursor.holdsIntegers() && !checkNull(cursor)) {
      long value = cursor.getLong(row);
      if ((int) value == value) {
        return (int) value;
      }
    }
    return requireNonNullElse(getObject(column, Integer.class), 0);
  }

  @Override
  public long getLong(int column) throws SQLException {
    ColumnCursor cursor = cursor(column);
    if (cursor.holdsIntegers()) {
      return checkNull(cursor) ? 0 : cursor.getLong(row);
    }
    return requireNonNullElse(getObject(column, Long.class), 0L);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    ColumnCursor cursor = cursor(column);
    if (cursor.holdsDoubles()) {
      return checkNull(cursor) ? 0 : cursor.getDouble(row);
    }
    return requireNonNullElse(getObject(column, Double.class), 0d);
  }

  private @Nullable Batch peek() throws SQLException {
    if (failure != null) {
      // Answering "no more rows" would pass off a part of the result as the whole.
      throw failure;
    }
    if (upcoming == null && !exhausted) {
      try {
        upcoming = source.next();
      } catch (RuntimeException | Error e) {
        failure = SqlErrors.translate(e);
        throw failure;
      }
      exhausted = upcoming == null;
    }
    return upcoming;
  }

  private ColumnCursor cursor(int column) throws SQLException {
    checkOpen();
    if (row < 0) {
      throw SqlErrors.cursorState(
          "The result set is not on a row: read only after next() has returned true");
    }
    return cursors[SqlErrors.checkIndex("column", column, cursors.length)];
  }

  private boolean checkNull(ColumnCursor cursor) {
    wasNull = cursor.isNull(row);
    return wasNull;
  }

  @Override
  <T> @Nullable T convert(int column, Function<Cell, T> conversion) throws SQLException {
    ColumnCursor cursor = cursor(column);
    try {
      return checkNull(cursor) ? null : conversion.apply(cursor.getCell(row));
    } catch (RuntimeException | Error e) {
      throw unreadable(column, e);
    }
  }

  private SQLException unreadable(int column, Throwable cause) {
    String place = "Column " + columns.get(column - 1).name() + ": ";
    if (cause instanceof InlayException known) {
      return SqlErrors.of(known.code(), place + known.getMessage());
    }
    if (cause instanceof OutOfMemoryError) {
      return SqlErrors.of(
          ErrorCode.OUT_OF_MEMORY, place + "the heap has no room for the value. Raise -Xmx");
    }
    return cause instanceof DateTimeException
        ? SqlErrors.of(ErrorCode.OVERFLOW, place + cause.getMessage())
        : SqlErrors.translate(cause);
  }
}
