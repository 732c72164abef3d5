package dev.inlay.lake.write;

import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.Batch;
import dev.inlay.lake.parquet.write.ParquetOptions;
import dev.inlay.lake.parquet.write.ParquetWriter;
import dev.inlay.lake.parquet.write.WrittenSchema;
import dev.inlay.lake.storage.Upload;
import java.io.Writer;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Writes Parquet. */
public final class ParquetOutput implements OutputFormat {
  static final String EXTENSION = "parquet";

  private final WrittenSchema schema;
  private final ParquetOptions options;
  private final Consumer<ParquetWriter> finished;

  public ParquetOutput(WrittenSchema schema, ParquetOptions options) {
    this(schema, options, file -> {});
  }

  /** {@code finished} is told of each file as it ends. */
  ParquetOutput(WrittenSchema schema, ParquetOptions options, Consumer<ParquetWriter> finished) {
    this.schema = schema;
    this.options = options;
    this.finished = finished;
  }

  ParquetOutput(WriteOptions given, List<Field> columns, List<SortKey> order) {
    this(WrittenSchema.of(columns), options(given, columns, order));
  }

  static ParquetOptions options(WriteOptions given, List<Field> columns, List<SortKey> order) {
    given.text().allowOnly(List.of(), Objects.requireNonNullElse(given.format(), EXTENSION));
    Set<String> bloom = new HashSet<>();
    for (String name : given.bloom()) {
      bloom.add(columns.get(Columns.find(name, columns, "BLOOM")).name());
    }
    return given.applyTo(ParquetOptions.DEFAULTS).withBloomColumns(bloom).withSortOrder(order);
  }

  @Override
  public String extension() {
    return EXTENSION;
  }

  @Override
  public List<Field> columnsAsRead() {
    return schema.fieldsAsRead();
  }

  @Override
  public Writer open(Upload upload, QueryContext context) {
    ParquetWriter file = new ParquetWriter(schema, options, upload, context);
    return new Writer() {
      @Override
      public void write(Batch batch) {
        file.write(batch);
      }

      @Override
      public long bytes() {
        return file.bytes();
      }

      @Override
      public void flush() {
        file.flush();
      }

      @Override
      public void finish() {
        file.finish();
        finished.accept(file);
      }

      @Override
      public void close() {
        file.close();
      }
    };
  }
}
