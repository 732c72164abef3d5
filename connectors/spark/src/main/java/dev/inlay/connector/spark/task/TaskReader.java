package dev.inlay.connector.spark.task;

import static java.util.Objects.requireNonNull;

import dev.inlay.connector.spark.column.ColumnAdapter;
import dev.inlay.connector.spark.request.Pushed;
import dev.inlay.connector.spark.request.ReadOptions;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.lake.scan.TableSource;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.TaskInterruptListener;
import org.jspecify.annotations.Nullable;

/** Runs the lake's own scan over one task's files, on the task's thread. */
final class TaskReader implements PartitionReader<ColumnarBatch> {
  private static final BatchReader ENDED = BatchReader.of(List.of());

  private final Job job;
  private final TableSource table;
  private final ScanRequest request;
  private final List<ColumnAdapter> columns;
  private final QueryContext context;
  private @Nullable Splits splits;
  private BatchReader reader = ENDED;
  private @Nullable ColumnarBatch current;
  private long rows;

  TaskReader(Job job, TaskFiles files, ReadOptions options, TaskContext task) {
    Pushed pushed = job.pushed();
    this.job = job;
    this.table = files.asTable(job, options.lake());
    this.request = pushed.request(options);
    this.columns =
        pushed.outputs().stream()
            .map(column -> new ColumnAdapter(column.name(), column.type(), pushed.types()))
            .toList();
    this.context = options.newContext(task.cpus());
    // Spark checks only between batches, and a selective scan may go long without one.
    Cancellation cancellation = context.cancellation();
    TaskInterruptListener cancel = (killed, reason) -> cancellation.cancel();
    task.addTaskInterruptListener(cancel);
    if (task.attemptNumber() > 0) {
      context.memo().noteMisled(); // A wrong page index may be what failed the last attempt.
    }
  }

  @Override
  public boolean next() {
    Batch batch = rows < request.limit() ? readOrStartAgain() : null;
    if (batch == null) {
      endScan(); // Spark reads the metrics before it closes the reader.
      return false;
    }
    rows += batch.size();
    current = ColumnAdapter.adapt(columns, batch);
    return true;
  }

  @Override
  public ColumnarBatch get() {
    return requireNonNull(current);
  }

  @Override
  public CustomTaskMetric[] currentMetricsValues() {
    return Metrics.ofTask(context.counters());
  }

  @Override
  public void close() {
    endScan();
    Metrics.logWarnings(context);
  }

  private @Nullable Batch readOrStartAgain() {
    try {
      return read();
    } catch (InlayException e) {
      if (e.code() != ErrorCode.MISLED || rows > 0) {
        throw Remedies.forSpark(e);
      }
      endScan();
      splits = null;
      context.memo().clear();
      context.memo().noteMisled();
      return read();
    }
  }

  private @Nullable Batch read() {
    if (splits == null) {
      job.versions().forEach(version -> version.follow(context));
      splits = table.scan(request, context);
    }
    while (true) {
      context.cancellation().check();
      Batch batch = reader.next();
      if (batch != null) {
        return batch;
      }
      reader.close();
      reader = ENDED;
      Split split = splits.next();
      if (split == null) {
        return null;
      }
      reader = split.open();
    }
  }

  private void endScan() {
    Splits started = splits;
    BatchReader open = reader;
    splits = NoSplits.INSTANCE;
    reader = ENDED;
    try (started) {
      open.close();
    }
  }

  private enum NoSplits implements Splits {
    INSTANCE;

    @Override
    public @Nullable Split next() {
      return null;
    }

    @Override
    public void close() {}
  }
}
