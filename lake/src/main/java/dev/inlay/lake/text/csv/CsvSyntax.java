package dev.inlay.lake.text.csv;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.schema.Typing;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.Quoting;
import dev.inlay.lake.text.Records;
import dev.inlay.lake.text.Syntax;
import dev.inlay.lake.text.value.Converter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one CSV file is read.
 *
 * @param stated the fields with the user's types, and the type NULL where there is none
 */
record CsvSyntax(
    Notation notation,
    CsvOptions options,
    List<Field> stated,
    List<Field> fields,
    Conventions conventions,
    int start,
    int recordBytes)
    implements Syntax {

  @Override
  public Typing typing() {
    return Typing.TEXT;
  }

  @Override
  public Syntax withFields(List<Field> adopted) {
    return new CsvSyntax(notation, options, stated, adopted, conventions, start, recordBytes);
  }

  @Override
  public String fingerprint() {
    return List.of(
            notation,
            options.spelling(),
            options.padsWithNulls(),
            keepsEmptyRows(),
            stated.stream().map(Field::name).toList())
        .toString();
  }

  @Override
  public @Nullable Quoting quoting() {
    Dialect dialect = notation.dialect();
    return dialect.quote() == Dialect.NONE ? null : new Quoting(dialect.quote(), dialect.escape());
  }

  @Override
  public int cut(byte[] bytes, int length) {
    return notation.dialect().cut(bytes, length);
  }

  @Override
  public Records parse(Chunk chunk, List<FileColumn> wanted) {
    return new CsvRecords(this, chunk, wanted);
  }

  /** With one column, an empty line is the only way to write NULL. */
  boolean keepsEmptyRows() {
    return Objects.requireNonNullElse(options.keepsEmptyRows(), fields.size() == 1);
  }

  Converter converter(int column, QueryContext context) {
    Field field = fields.get(column);
    return options
        .spelling()
        .converter(
            field.type(),
            stated.get(column).type() != SimpleType.NULL,
            conventions.known(column),
            () -> conventions.require(column, field.name(), context));
  }
}
