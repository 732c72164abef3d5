package dev.inlay.lake.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.WideVector;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.storage.Upload;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** Writes boxed rows with Inlay's writer, in batches of random sizes and forms. */
final class Written {
  private Written() {}

  /** An upload that keeps its bytes. */
  static final class Memory implements Upload {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    boolean finished;
    boolean closed;

    @Override
    public void write(byte[] data, int at, int length) {
      bytes.write(data, at, length);
    }

    @Override
    public boolean finish() {
      finished = true;
      return true;
    }

    @Override
    public void close() {
      closed = true;
    }
  }

  static byte[] bytes(
      WrittenSchema schema, ParquetOptions options, List<List<Object>> rows, Random random) {
    Memory upload = new Memory();
    QueryContext context = QueryContext.unlimited(random.nextInt(1, 4));
    try (ParquetWriter writer = new ParquetWriter(schema, options, upload, context)) {
      for (int from = 0; from < rows.size(); ) {
        int to =
            Math.min(
                rows.size(),
                from + random.nextInt(1, 2 + Math.min(Batch.MAX_ROWS - 1, rows.size())));
        writer.write(batch(schema.fields(), rows.subList(from, to), random));
        from = to;
      }
      assertThat(writer.finish()).isTrue();
      assertThat(writer.bytes()).isEqualTo(upload.bytes.size());
    }
    assertThat(context.memory().reserved()).isZero();
    return upload.bytes.toByteArray();
  }

  /** Returns the footer. */
  static FileMetaData file(
      Path path,
      WrittenSchema schema,
      ParquetOptions options,
      List<List<Object>> rows,
      Random random)
      throws IOException {
    return footer(Files.write(path, bytes(schema, options, rows, random)));
  }

  static FileMetaData footer(Path path) throws IOException {
    byte[] file = Files.readAllBytes(path);
    int length = ByteCursor.intAt(file, file.length - 8);
    return Util.readFileMetaData(new ByteArrayInputStream(file, file.length - 8 - length, length));
  }

  static Batch batch(List<Field> fields, List<List<Object>> rows, Random random) {
    List<Vector> columns = new ArrayList<>();
    for (Field field : fields) {
      int column = columns.size();
      columns.add(vector(field.type(), rows.stream().map(row -> row.get(column)).toList(), random));
    }
    return new Batch(columns, rows.size());
  }

  private static Vector vector(DataType type, List<Object> values, Random random) {
    if (random.nextBoolean()) {
      Vector flat = Vector.of(type, values);
      return flat instanceof LongVector && random.nextInt(4) == 0 ? WideVector.widen(flat) : flat;
    }
    Map<Object, Integer> ids = new LinkedHashMap<>();
    int[] coded =
        values.stream().mapToInt(value -> ids.computeIfAbsent(value, key -> ids.size())).toArray();
    Vector entries = Vector.of(type, new ArrayList<>(ids.keySet()));
    return ids.size() == 1
        ? new ConstantVector(entries, coded.length)
        : new DictionaryVector(entries, coded, coded.length);
  }
}
