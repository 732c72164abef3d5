package dev.inlay.adapter.sys;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The boxed values of one row that describes the session or its tables. */
public record Row(List<@Nullable Object> values) {
  /** A row of boxed values, among which text may be a {@code String}. */
  public static Row of(@Nullable Object... values) {
    List<@Nullable Object> boxed = new ArrayList<>();
    for (Object value : values) {
      boxed.add(value instanceof String text ? Bytes.utf8(text) : value);
    }
    return new Row(boxed);
  }

  /** The rows in batches of the usual size. */
  public static List<Batch> batches(List<Field> columns, List<Row> rows) {
    List<Batch> batches = new ArrayList<>();
    for (int first = 0; first < rows.size(); first += Batch.MAX_ROWS) {
      List<Row> some = rows.subList(first, Math.min(rows.size(), first + Batch.MAX_ROWS));
      List<Vector> vectors = new ArrayList<>();
      for (int column = 0; column < columns.size(); column++) {
        VectorBuilder values = VectorBuilder.of(columns.get(column).type());
        for (Row row : some) {
          values.appendValue(row.values().get(column));
        }
        vectors.add(values.build());
      }
      batches.add(new Batch(vectors, some.size()));
    }
    return batches;
  }
}
