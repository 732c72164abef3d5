package dev.inlay.jdbc.connection;

import dev.inlay.adapter.session.Result;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.Batch;
import dev.inlay.jdbc.result.RowSource;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a statement. Another thread may close it while its reader waits for a batch. */
final class Execution implements RowSource {
  private final InlayStatement statement;
  private final Result result;
  private final Cancellation cancellation;
  private long rowsLeft;
  private boolean finished;

  Execution(InlayStatement statement, Result result, Cancellation cancellation, long maxRows) {
    this.statement = statement;
    this.result = result;
    this.cancellation = cancellation;
    this.rowsLeft = maxRows == 0 ? Long.MAX_VALUE : maxRows;
  }

  List<String> warnings() {
    return result.warnings();
  }

  @Override
  public List<Field> columns() {
    return result.columns();
  }

  @Override
  public Statement statement() {
    return statement;
  }

  @Override
  public synchronized @Nullable Batch next() {
    if (rowsLeft == 0) {
      return null;
    }
    Batch batch = null;
    try {
      cancellation.check();
      batch = result.next();
      if (batch != null) {
        batch = batch.slice(0, (int) Math.min(batch.size(), rowsLeft));
        rowsLeft -= batch.size();
      }
      return batch;
    } finally {
      // At the end, at the limit or on a failure, files and memory are released without a close.
      if (batch == null || rowsLeft == 0) {
        finish();
      }
    }
  }

  @Override
  public void close() {
    cancellation.cancel();
    finish();
  }

  @Override
  public void resultSetClosed() throws SQLException {
    statement.completed(this);
  }

  private synchronized void finish() {
    if (!finished) {
      finished = true;
      result.close();
    }
  }
}
