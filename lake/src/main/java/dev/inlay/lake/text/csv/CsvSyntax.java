package dev.inlay.lake.text.csv;

import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.schema.Typing;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.Quoting;
import dev.inlay.lake.text.Records;
import dev.inlay.lake.text.Syntax;
import dev.inlay.lake.text.value.Convention;
import dev.inlay.lake.text.value.Converter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one CSV file is read.
 *
 * @param stated the fields with the user's types, and the type NULL where there is none
 * @param table null for a file that is read by itself
 */
record CsvSyntax(
    Notation notation,
    CsvOptions options,
    List<Field> stated,
    List<Field> fields,
    Conventions conventions,
    Findings findings,
    @Nullable Precedents table,
    int start,
    int recordBytes)
    implements Syntax {

  @Override
  public Typing typing() {
    return Typing.TEXT;
  }

  @Override
  public Syntax withFields(List<Field> adopted) {
    return new CsvSyntax(
        notation, options, stated, adopted, conventions, findings, table, start, recordBytes);
  }

  CsvSyntax following(Precedents others) {
    return new CsvSyntax(
        notation, options, stated, fields, conventions, findings, others, start, recordBytes);
  }

  @Override
  public String fingerprint() {
    return List.of(
            notation,
            options.spelling(),
            options.padsWithNulls(),
            keepsEmptyRows(),
            stated.stream().map(Field::name).toList())
        + overruled();
  }

  /** The ambiguous values of the head that the table reads otherwise than the head would. */
  private String overruled() {
    StringBuilder all = new StringBuilder();
    findings
        .doubts()
        .forEach(
            (column, own) -> {
              Convention followed = followed(column);
              if (followed != null && followed != own.orElse(null)) {
                all.append(' ').append(column).append(followed);
              }
            });
    return all.toString();
  }

  /** The convention of the table's other files, unless this file's head has evidence of its own. */
  private @Nullable Convention followed(int column) {
    Field field = fields.get(column);
    boolean isDate = Types.isDateOrTimestamp(field.type());
    return table == null || findings.inHead().stream().anyMatch(own -> own.ofDates() == isDate)
        ? null
        : table.of(field, notation.dialect().separator());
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

  /** A spreadsheet saves an empty row as separators, but a program means a row of NULLs by them. */
  boolean doubtsEmptyRows() {
    return options.keepsEmptyRows() == null && findings.isFromProgram();
  }

  Converter converter(int column, Chunk chunk) {
    Field field = fields.get(column);
    Convention followed = followed(column);
    Convention known = followed == null ? conventions.known(column) : followed;
    return options
        .spelling()
        .converter(
            field.type(),
            stated.get(column).type() != SimpleType.NULL,
            known == null ? null : noted(column, known, chunk),
            () -> noted(column, conventions.require(column, field.name(), chunk.context()), chunk));
  }

  private Convention noted(int column, Convention convention, Chunk chunk) {
    if (table != null && conventions.isOrdered(column)) {
      table.note(
          fields.get(column).name(), convention, chunk.text().file().path(), chunk.context());
    }
    return convention;
  }
}
