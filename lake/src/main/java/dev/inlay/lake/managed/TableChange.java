package dev.inlay.lake.managed;

import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.parquet.write.FileSummary;
import dev.inlay.lake.parquet.write.NumberedField;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One write to a managed table. The connector says what the data files must be like and commits
 * them, and Inlay's own writer fills them. Nothing shows until {@link #commit}.
 */
public interface TableChange {
  /** Whether the commit will create the table. */
  boolean isNew();

  /** The columns of every data file. */
  List<NumberedField> schema();

  /** The rows of one file have the same value for each of these. */
  List<Key> keys();

  /** An unused path on the table's storage, for a file whose rows have these boxed keys. */
  String nextPath(List<@Nullable Object> keys);

  /**
   * Makes one new version, and has the {@link NewFiles} kept as soon as it may have been made. It
   * runs on a thread that nothing interrupts.
   *
   * @param replace whether the table's present rows go
   */
  void commit(List<Added> files, boolean replace);

  /**
   * A partition key.
   *
   * @param source a column's position in the schema, then each field's position in its struct
   * @param transform makes a VARBINARY of each value, on any thread. Null if the value is the key
   */
  record Key(List<Integer> source, @Nullable UnaryOperator<Vector> transform) {}

  /** A finished data file. */
  record Added(String path, List<@Nullable Object> keys, FileSummary summary) {}
}
