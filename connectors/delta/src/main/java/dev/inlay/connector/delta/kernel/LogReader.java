package dev.inlay.connector.delta.kernel;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.StoredFile;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.DataFileStatus;
import io.delta.kernel.utils.FileStatus;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the files of a log for the kernel, and writes none.
 *
 * @param files finds what the kernel means by a path
 * @param amend may change each action before the kernel sees it
 */
record LogReader(
    Function<String, StoredFile> files, Consumer<ObjectNode> amend, QueryContext context)
    implements JsonHandler, ParquetHandler {
  @Override
  public CloseableIterator<ColumnarBatch> readJsonFiles(
      CloseableIterator<FileStatus> named, StructType schema, Optional<Predicate> filter) {
    Set<String> kinds = Set.copyOf(schema.fieldNames());
    return read(named.toInMemoryList(), schema, file -> new JsonActions(file, kinds, context))
        .map(FileReadResult::getData);
  }

  @Override
  public CloseableIterator<FileReadResult> readParquetFiles(
      CloseableIterator<FileStatus> named, StructType schema, Optional<Predicate> filter) {
    Map<String, List<String>> wanted = new LinkedHashMap<>();
    for (StructField kind : schema.fields()) {
      wanted.put(kind.getName(), ((StructType) kind.getDataType()).fieldNames());
    }
    // A checkpoint's tombstones are for those who vacuum.
    wanted.remove("remove");
    return read(named.toInMemoryList(), schema, file -> new ParquetActions(file, wanted, context));
  }

  private CloseableIterator<FileReadResult> read(
      List<FileStatus> named, StructType schema, Function<StoredFile, Actions> open) {
    Iterator<FileStatus> remaining = named.iterator();
    return new CloseableIterator<>() {
      private @Nullable Actions actions;
      private String path = "";
      private List<ObjectNode> batch = List.of();

      @Override
      public boolean hasNext() {
        while (batch.isEmpty() && (actions != null || remaining.hasNext())) {
          if (actions == null) {
            path = remaining.next().getPath();
            actions = open.apply(files.apply(path));
          }
          fill(actions);
        }
        return !batch.isEmpty();
      }

      /** The kernel does not close an iterator whose first batch fails. */
      private void fill(Actions source) {
        try {
          batch = source.next();
        } finally {
          if (batch.isEmpty()) {
            close();
          }
        }
      }

      @Override
      public FileReadResult next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        batch.forEach(amend);
        ColumnarBatch result = ActionBatch.of(batch, schema, LogEngine.name(path));
        batch = List.of();
        return new FileReadResult(result, path);
      }

      @Override
      public void close() {
        if (actions != null) {
          actions.close();
          actions = null;
        }
      }
    };
  }

  @Override
  public ColumnarBatch parseJson(
      ColumnVector texts, StructType schema, Optional<ColumnVector> selection) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void writeJsonFileAtomically(String path, CloseableIterator<Row> rows, boolean overwrite) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CloseableIterator<DataFileStatus> writeParquetFiles(
      String folder, CloseableIterator<FilteredColumnarBatch> rows, List<Column> measured) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void writeParquetFileAtomically(
      String path, CloseableIterator<FilteredColumnarBatch> rows) {
    throw new UnsupportedOperationException();
  }
}
