package dev.inlay.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.memory.MemoryBudget;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.runtime.Warnings;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.ValueText;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.index.IndexOptions;
import dev.inlay.lake.testkit.Scans;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a file of any format as a query would, through the catalog and the scan. */
public final class Tables {
  private static final long MEMORY_LIMIT = 64 << 20;

  /** A few bytes can rightly stand for billions of rows. */
  private static final int MAX_ROWS = 2000;

  private static final int MAX_LOOKUPS = 4;

  private Tables() {}

  public static QueryContext context() {
    return new QueryContext(
        1, new MemoryBudget(MEMORY_LIMIT), Cancellation.none(), new Counters(), new Warnings());
  }

  /** The file at a key of the {@link MemoryStorage}. Its sidecar is asked whatever that costs. */
  public static Source open(String key) {
    LakeOptions options = LakeOptions.DEFAULTS.withIndex(new IndexOptions(null, 1));
    return Lake.open(MemoryStorage.LOCATION, options).tableOf(List.of(key), context()).source();
  }

  /**
   * Scans a file and shows each value as text. Then it looks up the last row's values, which brings
   * in statistics, bloom filters, dictionaries and page indexes.
   */
  public static void query(String name, byte[] bytes) {
    MemoryStorage.emptied().put(name, bytes);
    Source source = open(name);
    List<List<Object>> rows = rows(source, ScanRequest.of(Scans.columns(source)), context());
    if (rows.isEmpty() || rows.size() >= MAX_ROWS) {
      return;
    }
    List<Object> last = rows.get(rows.size() - 1);
    for (int column = 0; column < Math.min(last.size(), MAX_LOOKUPS); column++) {
      DataType type = source.columns().get(column).type();
      if (!(type instanceof ListType || type instanceof MapType || type instanceof StructType)) {
        lookUp(source, column, ValueSet.only(last.get(column)), context());
      }
    }
  }

  /** The first rows in which a column has one of some values. */
  public static List<List<Object>> lookUp(
      Source source, int column, ValueSet wanted, QueryContext context) {
    List<ScanColumn> columns = Scans.columns(source);
    ScanRequest request =
        new ScanRequest(
            columns,
            IntStream.range(0, columns.size()).boxed().toList(),
            Condition.within(column, wanted),
            List.of(),
            List.of(),
            ScanRequest.NO_LIMIT,
            null);
    return rows(source, request, context);
  }

  private static List<List<Object>> rows(Source source, ScanRequest request, QueryContext context) {
    List<List<Object>> rows = new ArrayList<>();
    try (Splits splits = source.scan(request, context)) {
      for (Split split; rows.size() < MAX_ROWS && (split = splits.next()) != null; ) {
        try (BatchReader reader = split.open()) {
          for (Batch batch; rows.size() < MAX_ROWS && (batch = reader.next()) != null; ) {
            for (int row = 0; row < batch.size() && rows.size() < MAX_ROWS; row++) {
              rows.add(row(batch, row, source.columns()));
            }
          }
        }
      }
    }
    return rows;
  }

  private static List<Object> row(Batch batch, int row, List<Field> fields) {
    List<Object> values = new ArrayList<>();
    for (Vector column : batch.columns()) {
      assertEquals(batch.size(), column.size());
      Object value = column.get(row);
      if (value != null) {
        ValueText.format(value, fields.get(values.size()).type(), ZoneOffset.UTC);
      }
      values.add(value);
    }
    return values;
  }
}
