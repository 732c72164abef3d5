package dev.inlay.lake.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.Batch;
import dev.inlay.lake.catalog.Destination;
import dev.inlay.lake.schema.Typing;
import dev.inlay.lake.storage.Upload;
import java.util.List;
import java.util.Objects;

/** How rows of known columns become the bytes of files. */
public interface OutputFormat {
  String extension();

  /** The columns with the types that a reader gives them. */
  List<Field> columnsAsRead();

  /** Whether the files state those types, or a reader guesses them. */
  default Typing typing() {
    return Typing.STATED;
  }

  default boolean isIndexable() {
    return true;
  }

  /** Closing the writer closes the upload. */
  Writer open(Upload upload, QueryContext context);

  /** Writes one file. */
  interface Writer extends AutoCloseable {
    void write(Batch batch);

    /** About the file's size if it ended now, and exactly that once it has. */
    long bytes();

    /** Stores the rows that it holds, so that {@link #bytes} is no longer a guess. */
    void flush();

    /** Ends the file and its upload. */
    void finish();

    /** Discards the file unless it is finished. */
    @Override
    void close();
  }

  /**
   * The format that the options, or else the extension of a file's path, ask for.
   *
   * @param order what the rows of each file are sorted by
   */
  static OutputFormat of(
      WriteOptions options,
      Destination target,
      List<Field> columns,
      List<SortKey> order,
      Expressions expressions) {
    String implied = target.extension();
    String asked =
        Objects.requireNonNullElse(
            options.format(), implied == null ? ParquetOutput.EXTENSION : implied);
    // DuckDB calls TSV csv.
    String name = asked.equals("csv") && "tsv".equals(implied) ? "tsv" : asked;
    if (!name.equals(ParquetOutput.EXTENSION) && !TextOutput.FORMATS.contains(name)) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "COPY to the format "
              + name
              + " is not supported. It writes parquet, csv, tsv, jsonl and iceberg");
    }
    if (implied != null && !implied.equals(name)) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "The FORMAT is " + name + ", but the path names a file of " + implied);
    }
    return name.equals(ParquetOutput.EXTENSION)
        ? new ParquetOutput(options, columns, order)
        : new TextOutput(
            name, implied == null ? "" : target.folder().name(), options, columns, expressions);
  }
}
