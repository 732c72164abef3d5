package dev.inlay.connector.avro;

import dev.inlay.lake.format.FileColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of a value that a scan reads: all of it, or some of its fields. */
final class Projection {
  static final Projection ALL = new Projection(true);

  private final Map<Integer, Projection> fields = new HashMap<>();
  private boolean whole;

  private Projection(boolean whole) {
    this.whole = whole;
  }

  static Projection of(List<FileColumn> columns) {
    Projection row = new Projection(false);
    for (FileColumn column : columns) {
      Projection part = row;
      for (int field : column.path()) {
        part = part.fields.computeIfAbsent(field, absent -> new Projection(false));
      }
      part.whole = true;
    }
    return row;
  }

  /** Null if nothing of the field is wanted. */
  @Nullable Projection field(int position) {
    return whole ? ALL : fields.get(position);
  }
}
