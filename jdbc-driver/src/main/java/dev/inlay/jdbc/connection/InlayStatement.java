package dev.inlay.jdbc.connection;

import dev.inlay.adapter.session.Query;
import dev.inlay.adapter.session.Result;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.jdbc.result.InlayResultSet;
import dev.inlay.jdbc.support.Progress;
import dev.inlay.jdbc.support.SqlErrors;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs statements, one at a time. Any thread may cancel or close it. */
public class InlayStatement extends ReadOnlyStatement implements Progress {
  private final InlayConnection connection;

  private volatile boolean closed;
  private volatile @Nullable Cancellation cancellation;
  private volatile @Nullable Counters counters;

  /** The latest execution, which still holds its warnings after its result set is closed. */
  private volatile @Nullable Execution execution;

  private volatile @Nullable InlayResultSet resultSet;
  private long updateCount = -1;
  private int warningsCleared;
  private long maxRows;
  private int timeoutSeconds;
  private boolean closeOnCompletion;

  /** What the caller's method returns. A write gives either, so that none fails after the fact. */
  enum Expected {
    ROWS,
    COUNT,
    EITHER
  }

  InlayStatement(InlayConnection connection) {
    this.connection = connection;
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return run(sql, Expected.EITHER);
  }

  @Override
  public final ResultSet executeQuery(String sql) throws SQLException {
    run(sql, Expected.ROWS);
    return expectRows();
  }

  @Override
  public final long executeLargeUpdate(String sql) throws SQLException {
    run(sql, Expected.COUNT);
    return expectCount();
  }

  boolean run(String sql, Expected expected) throws SQLException {
    return run(stop -> connection.prepare(sql, stop), List.of(), expected);
  }

  /** Returns whether there is a result set. The timeout starts here, so it covers planning. */
  final boolean run(
      Function<Cancellation, Query> source, List<Constant> parameters, Expected expected)
      throws SQLException {
    Cancellation stop = new Cancellation(Duration.ofSeconds(timeoutSeconds));
    cancellation = stop;
    // Not sooner: a close that came before the line above had nothing to cancel.
    checkOpen();
    int fetchSize = getFetchSize();
    discardResult();
    warningsCleared = 0;
    Counters work = new Counters();
    counters = work;
    Query query = SqlErrors.call(() -> source.apply(stop));
    Result result = SqlErrors.call(() -> limited(query).execute(parameters, stop, work));
    Execution started = new Execution(this, result, stop, maxRows);
    execution = started;
    InlayResultSet rows = new InlayResultSet(started, connection.zone());
    rows.setFetchSize(fetchSize);
    resultSet = rows;
    if (closed) {
      discardResult();
      checkOpen();
    }
    if (query.countsRows() && expected != Expected.ROWS) {
      long count = rows.next() ? rows.getLong(1) : 0;
      closeResultSet();
      updateCount = count;
    } else if (result.columns().isEmpty() || (query.writes() && expected == Expected.COUNT)) {
      closeResultSet();
      updateCount = 0;
    }
    return resultSet != null;
  }

  final ResultSet expectRows() throws SQLException {
    ResultSet rows = resultSet;
    if (rows == null) {
      throw SqlErrors.misuse("The statement gives no rows: run it with execute");
    }
    return rows;
  }

  final long expectCount() throws SQLException {
    if (resultSet != null) {
      closeResultSet();
      throw SqlErrors.misuse("The statement gives rows: run it with executeQuery or execute");
    }
    return updateCount;
  }

  /** Hears that a result set was closed. One that this statement discarded is no completion. */
  final void completed(Execution finished) throws SQLException {
    if (closeOnCompletion && resultSet != null && finished.equals(execution)) {
      close();
    }
  }

  @Override
  public final @Nullable ResultSet getResultSet() throws SQLException {
    checkOpen();
    return resultSet;
  }

  @Override
  public final long getLargeUpdateCount() throws SQLException {
    checkOpen();
    return updateCount;
  }

  @Override
  public final boolean getMoreResults() throws SQLException {
    checkOpen();
    closeResultSet();
    updateCount = -1;
    return false;
  }

  @Override
  public final void cancel() throws SQLException {
    checkOpen();
    stopWork();
  }

  @Override
  public final void close() throws SQLException {
    if (!closed) {
      closed = true;
      connection.forget(this);
      stopWork();
      discardResult();
    }
  }

  @Override
  public final boolean isClosed() {
    return closed;
  }

  @Override
  public final void closeOnCompletion() throws SQLException {
    checkOpen();
    closeOnCompletion = true;
  }

  @Override
  public final boolean isCloseOnCompletion() throws SQLException {
    checkOpen();
    return closeOnCompletion;
  }

  @Override
  public final InlayConnection getConnection() throws SQLException {
    checkOpen();
    return connection;
  }

  @Override
  public final @Nullable SQLWarning getWarnings() throws SQLException {
    List<String> messages = warnings();
    SQLWarning first = null;
    for (int i = messages.size() - 1; i >= warningsCleared; i--) {
      SQLWarning warning = SqlErrors.warning(messages.get(i));
      warning.setNextWarning(first);
      first = warning;
    }
    return first;
  }

  @Override
  public final void clearWarnings() throws SQLException {
    warningsCleared = warnings().size();
  }

  @Override
  public final long getLargeMaxRows() throws SQLException {
    checkOpen();
    return maxRows;
  }

  @Override
  public final void setLargeMaxRows(long rows) throws SQLException {
    checkOpen();
    SqlErrors.checkNotNegative("row limit", rows);
    maxRows = rows;
  }

  @Override
  public final int getQueryTimeout() throws SQLException {
    checkOpen();
    return timeoutSeconds;
  }

  @Override
  public final void setQueryTimeout(int seconds) throws SQLException {
    checkOpen();
    SqlErrors.checkNotNegative("timeout", seconds);
    timeoutSeconds = seconds;
  }

  @Override
  public final OptionalInt percentDone() {
    Counters work = counters;
    return work == null ? OptionalInt.empty() : work.progress().percent();
  }

  @Override
  public final long soFar(String counter) {
    Counters work = counters;
    return work == null ? 0 : work.get(Counter.valueOf(counter.toUpperCase(Locale.ROOT)));
  }

  private Query limited(Query query) {
    return maxRows == 0 ? query : query.forFirstRows(maxRows);
  }

  private List<String> warnings() throws SQLException {
    checkOpen();
    Execution latest = execution;
    return latest == null ? List.of() : latest.warnings();
  }

  private void stopWork() {
    Cancellation running = cancellation;
    if (running != null) {
      running.cancel();
    }
  }

  private void discardResult() throws SQLException {
    closeResultSet();
    execution = null;
    updateCount = -1;
  }

  private void closeResultSet() throws SQLException {
    ResultSet open = resultSet;
    resultSet = null;
    if (open != null) {
      open.close();
    }
  }
}
