package dev.inlay.adapter.session;

import dev.inlay.adapter.sys.Activity;
import dev.inlay.adapter.sys.Row;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of an execution that has started. */
final class RunningResult implements Result {
  private final List<Field> columns;
  private final BatchReader reader;
  private final QueryContext context;
  private final Activity activity;
  private final Consumer<InlayException> onFailure;
  private @Nullable Batch first;
  private boolean closed;

  /** Reads the first batch, so that a failure before it can still lead to another plan. */
  RunningResult(
      List<Field> columns,
      BatchReader reader,
      QueryContext context,
      Activity activity,
      Consumer<InlayException> onFailure) {
    this.onFailure = onFailure;
    this.columns = columns;
    this.reader = reader;
    this.context = context;
    this.activity = activity;
    this.first = reader.next();
    if (first == null) {
      close();
    }
  }

  /** A result whose rows are all known. */
  static Result of(List<Field> columns, List<Row> rows, QueryContext context, Activity activity) {
    return new RunningResult(
        columns, BatchReader.of(Row.batches(columns, rows)), context, activity, failure -> {});
  }

  @Override
  public List<Field> columns() {
    return columns;
  }

  @Override
  public List<String> warnings() {
    return context.warnings().messages();
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = first;
    first = null;
    try {
      if (batch == null && !closed) {
        batch = Failures.<@Nullable Batch>translating(reader::next);
      }
      return batch;
    } catch (InlayException e) {
      onFailure.accept(e);
      throw e;
    } finally {
      if (batch == null) {
        close();
      } else {
        activity.addRows(batch.size());
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    first = null;
    reader.close();
    activity.finish();
  }
}
