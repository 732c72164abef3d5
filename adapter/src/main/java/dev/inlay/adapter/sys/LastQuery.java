package dev.inlay.adapter.sys;

import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.planner.rel.SourceTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table {@code sys.last_query}: one row about the session's previous statement. */
public final class LastQuery implements Source {
  public static final TableName NAME = new TableName("sys", "last_query");

  private static final List<Field> COLUMNS = Activity.columns();

  private volatile Activity last = new Activity(null, new Counters());
  private @Nullable SourceTable table;

  public LastQuery() {
    last.finish();
  }

  /** Made at first use, because it loads Calcite, which opening a session need not wait for. */
  public synchronized SourceTable table() {
    if (table == null) {
      table = new SourceTable(NAME.toString(), this, SourceTable.Abilities.COLUMNS_ONLY);
    }
    return table;
  }

  public void record(Activity activity) {
    last = activity;
  }

  @Override
  public List<Field> columns() {
    return COLUMNS;
  }

  @Override
  public Splits scan(ScanRequest request, QueryContext context) {
    List<@Nullable Object> row = last.row();
    List<Vector> values = new ArrayList<>();
    for (int output : request.outputs()) {
      ScanColumn column = request.columns().get(output);
      values.add(ConstantVector.of(column.type(), row.get(column.path().get(0)), 1));
    }
    return new OneBatch(new Batch(values, 1));
  }

  private static final class OneBatch implements Splits, Split {
    private final Batch batch;
    private boolean taken;

    OneBatch(Batch batch) {
      this.batch = batch;
    }

    @Override
    public @Nullable Split next() {
      Split split = taken ? null : this;
      taken = true;
      return split;
    }

    @Override
    public long rows() {
      return batch.size();
    }

    @Override
    public long memory() {
      return 0;
    }

    @Override
    public BatchReader open() {
      return BatchReader.of(List.of(batch));
    }

    @Override
    public void close() {}
  }
}
