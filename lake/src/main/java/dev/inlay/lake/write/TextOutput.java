package dev.inlay.lake.write;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Evaluator;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.vector.Batch;
import dev.inlay.lake.parquet.write.Codec;
import dev.inlay.lake.schema.Typing;
import dev.inlay.lake.storage.Upload;
import dev.inlay.lake.text.write.CsvEncoder;
import dev.inlay.lake.text.write.CsvStyle;
import dev.inlay.lake.text.write.JsonEncoder;
import dev.inlay.lake.text.write.RowEncoder;
import dev.inlay.lake.text.write.TextFile;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes CSV, TSV or JSONL. */
final class TextOutput implements OutputFormat {
  static final List<String> FORMATS = List.of("csv", "tsv", "jsonl");

  private static final Map<Codec, String> SUFFIXES =
      Map.of(Codec.GZIP, ".gz", Codec.ZSTD, ".zst", Codec.NONE, "");

  private final String format;
  private final Codec codec;
  private final int level;
  private final List<Expression> values = new ArrayList<>();
  private final List<Field> written = new ArrayList<>();
  private final RowEncoder encoder;

  /** {@code file} is the name of the one file to write, or empty for a folder. */
  TextOutput(
      String format,
      String file,
      WriteOptions options,
      List<Field> columns,
      Expressions expressions) {
    this.format = format;
    this.codec = codec(options.compression(), file);
    this.level = options.level() == null ? codec.defaultLevel() : options.level();
    refuseUnfit(options);
    for (Field column : columns) {
      Expression value = expressions.column(values.size(), column.type());
      String pattern = options.text().patternOf(column.type());
      if (pattern != null) {
        Expression spelling = expressions.constant(Bytes.utf8(pattern), SimpleType.VARCHAR);
        value = expressions.call("strftime", List.of(value, spelling));
      }
      values.add(value);
      written.add(new Field(column.name(), value.type()));
    }
    if (typing() == Typing.JSON) {
      options.text().allowOnly(List.of("DATEFORMAT", "TIMESTAMPFORMAT"), format);
      this.encoder = new JsonEncoder(written, expressions.zone());
    } else {
      CsvStyle style = options.text().csvStyle(format.equals("tsv") ? "\t" : ",", written);
      this.encoder = new CsvEncoder(written, style, expressions.zone());
    }
  }

  @Override
  public String extension() {
    return format + SUFFIXES.get(codec);
  }

  @Override
  public Typing typing() {
    return format.equals("jsonl") ? Typing.JSON : Typing.TEXT;
  }

  @Override
  public boolean isIndexable() {
    return codec == Codec.NONE;
  }

  @Override
  public List<Field> columnsAsRead() {
    return asRead(written);
  }

  @Override
  public Writer open(Upload upload, QueryContext context) {
    List<Evaluator> evaluators = values.stream().map(Expression::newEvaluator).toList();
    TextFile file = new TextFile(encoder, codec, level, upload);
    return new Writer() {
      @Override
      public void write(Batch batch) {
        Batch rows =
            new Batch(evaluators.stream().map(each -> each.evaluate(batch)).toList(), batch.size());
        if (encoder instanceof CsvEncoder csv && csv.writesEmptyRow(rows)) {
          context
              .warnings()
              .add(
                  "A row is NULL in every column, so it is only separators. Reading skips such a row. To keep it, use read_csv(path, keep_empty_rows = true), or give COPY the option NULL");
        }
        file.write(rows);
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
      }

      @Override
      public void close() {
        file.close();
      }
    };
  }

  private List<Field> asRead(List<Field> fields) {
    return fields.stream().map(field -> new Field(field.name(), asRead(field.type()))).toList();
  }

  /** What a reader is likely to guess. */
  private DataType asRead(DataType type) {
    if (type.isNested() && typing() == Typing.JSON) {
      if (type instanceof StructType struct) {
        return new StructType(asRead(struct.fields()));
      }
      return type instanceof ListType list ? new ListType(asRead(list.element())) : type;
    }
    if (Types.isNumber(type)) {
      return Types.isInteger(type) ? SimpleType.BIGINT : SimpleType.DOUBLE;
    }
    return Types.isInterval(type)
            || type.isNested()
            || type.representation() == Representation.BYTES
        ? SimpleType.VARCHAR
        : type;
  }

  private static Codec codec(@Nullable Codec given, String file) {
    if (given == Codec.SNAPPY) {
      throw invalid("Text is compressed with gzip or zstd, not with snappy");
    }
    for (Codec implied : List.of(Codec.GZIP, Codec.ZSTD)) {
      if (file.toLowerCase(Locale.ROOT).endsWith(requireNonNull(SUFFIXES.get(implied)))) {
        if (given != null && given != implied) {
          throw invalid(
              "The COMPRESSION is %s, but the path names a file of %s"
                  .formatted(name(given), name(implied)));
        }
        return implied;
      }
    }
    return given == null ? Codec.NONE : given;
  }

  private void refuseUnfit(WriteOptions options) {
    codec.checkLevel(level);
    if (options.rowGroupRows() != null || !options.bloom().isEmpty()) {
      throw invalid(
          "The option %s goes with parquet, but the FORMAT is %s"
              .formatted(options.bloom().isEmpty() ? "ROW_GROUP_SIZE" : "BLOOM", format));
    }
    if (!options.index().isEmpty() && Boolean.FALSE.equals(options.text().header())) {
      throw invalid(
          "INDEX needs a HEADER, or the columns lose their names. Write the file first, and use CREATE INDEX on the name that it is read by, such as column0");
    }
    if (!options.index().isEmpty() && !isIndexable()) {
      throw invalid("INDEX needs text that is not compressed, since a lookup reads only parts");
    }
  }

  private static String name(Codec codec) {
    return codec.name().toLowerCase(Locale.ROOT);
  }

  private static InlayException invalid(String message) {
    return new InlayException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
