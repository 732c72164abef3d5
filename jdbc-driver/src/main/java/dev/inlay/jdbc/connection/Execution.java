package dev.inlay.jdbc.connection;

import dev.inlay.adapter.session.Result;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.Batch;
import dev.inlay.jdbc.result.RowSource;
import java.lang.ref.Cleaner;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a statement. Another thread may close it while its reader waits for a batch. */
final class Execution implements RowSource {
  /**
   * Releases what a dropped execution holds: files, and memory that all connections share. Its
   * thread is the JDK's, since one made here would keep this class loader, and so itself, for ever.
   */
  private static final Cleaner CLEANER = Cleaner.create();

  private final InlayStatement statement;
  private final Result result;
  private final Cancellation cancellation;
  private final Cleaner.Cleanable release;
  private long rowsLeft;

  Execution(InlayStatement statement, Result result, Cancellation cancellation, long maxRows) {
    this.statement = statement;
    this.result = result;
    this.cancellation = cancellation;
    this.rowsLeft = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    this.release = CLEANER.register(this, new Release(result, cancellation));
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
    boolean more = false;
    try {
      Batch batch = result.next();
      // Afterwards, so that no batch is passed on whose making a cancellation cut short.
      cancellation.check();
      if (batch == null) {
        return null;
      }
      int rows = (int) Math.min(batch.size(), rowsLeft);
      rowsLeft -= rows;
      more = rowsLeft > 0;
      return batch.slice(0, rows);
    } finally {
      // At the end, at the limit or on a failure, files and memory are released without a close.
      if (!more) {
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
    release.clean();
  }

  /** Cancels first, so that closing need not wait for work whose rows nobody wants. */
  private record Release(Result result, Cancellation cancellation) implements Runnable {
    @Override
    public void run() {
      cancellation.cancel();
      result.close();
    }
  }
}
