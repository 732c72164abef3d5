package dev.inlay.lake.text.write;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.Formulas;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.text.value.Kind;
import dev.inlay.lake.text.value.Spelling;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Writes separated values, quoted as RFC 4180 says. Only NULL is ever an empty, bare field. */
public final class CsvEncoder implements RowEncoder {
  /** In a header or an only column, a reader that guesses could take these for the separator. */
  private static final String LIKELY_DELIMITERS = ",;|\t";

  private final List<Field> columns;
  private final CsvStyle style;
  private final ZoneId zone;
  private final byte[] delimiter;
  private final byte[] nullText;
  private final boolean[] needsQuotes = new boolean[256];

  public CsvEncoder(List<Field> columns, CsvStyle style, ZoneId zone) {
    this.columns = columns;
    this.style = style;
    this.zone = zone;
    this.delimiter = style.delimiter().getBytes(StandardCharsets.UTF_8);
    this.nullText = style.nullText().getBytes(StandardCharsets.UTF_8);
    ("\r\n" + style.quote() + style.escape() + (columns.size() == 1 ? LIKELY_DELIMITERS : ""))
        .chars()
        .forEach(each -> needsQuotes[each] = true);
    needsQuotes[delimiter[0] & 0xFF] = true;
  }

  @Override
  public void start(ByteSink out) {
    if (style.header()) {
      line(columns.stream().map(column -> heading(column.name())).toArray(Appender[]::new))
          .append(0, out);
    }
  }

  @Override
  public Appender rowsOf(Batch batch) {
    Appender[] fields = new Appender[columns.size()];
    Arrays.setAll(fields, column -> values(column, batch.column(column).flatten()));
    int marked = markedColumn(batch);
    if (marked >= 0) {
      Appender usual = fields[marked];
      fields[marked] =
          (row, out) -> {
            usual.append(row, out);
            if (isAllNull(batch, row)) {
              quote(out.size(), out);
            }
          };
    }
    return line(fields);
  }

  /** Whether a row will be only separators, which a reader takes for a spreadsheet's empty row. */
  public boolean writesEmptyRow(Batch batch) {
    return hasNullRow(batch) && markedColumn(batch) < 0;
  }

  /**
   * A row of NULLs gets {@code ""} in a column whose other values show that it is not text, where
   * that reads as NULL too. Returns that column, or -1.
   */
  private int markedColumn(Batch batch) {
    for (int column = hasNullRow(batch) ? 0 : columns.size(); column < columns.size(); column++) {
      DataType type = columns.get(column).type();
      Vector values = batch.column(column);
      if ((Types.isNumber(type) || Types.isDateOrTimestamp(type) || type == SimpleType.BOOLEAN)
          && !IntStream.range(0, batch.size()).allMatch(values::isNull)) {
        return column;
      }
    }
    return -1;
  }

  private boolean hasNullRow(Batch batch) {
    return nullText.length == 0
        && columns.size() > 1
        && batch.columns().stream().allMatch(Vector::mayHaveNulls)
        && IntStream.range(0, batch.size()).anyMatch(row -> isAllNull(batch, row));
  }

  private static boolean isAllNull(Batch batch, int row) {
    for (Vector column : batch.columns()) {
      if (!column.isNull(row)) {
        return false;
      }
    }
    return true;
  }

  /** Quotes also tell a name such as 2020 from the values below it. */
  private Appender heading(String name) {
    boolean misleads =
        Spelling.ANY.kindOf(name) != Kind.TEXT
            || name.chars().anyMatch(each -> LIKELY_DELIMITERS.indexOf(each) >= 0);
    return field((row, out) -> PlainText.write(name, out), true, misleads);
  }

  private Appender line(Appender[] fields) {
    return (row, out) -> {
      fields[0].append(row, out);
      for (int column = 1; column < fields.length; column++) {
        out.write(delimiter, 0, delimiter.length);
        fields[column].append(row, out);
      }
      PlainText.ascii(style.lineEnd(), out);
    };
  }

  private Appender values(int column, Vector vector) {
    DataType type = columns.get(column).type();
    Appender value =
        field(
            PlainText.of(vector, type, zone),
            type == SimpleType.VARCHAR || type == SimpleType.VARBINARY,
            style.alwaysQuoted().contains(column));
    boolean[] nulls = vector.nulls();
    return nulls == null
        ? value
        : (row, out) -> {
          if (nulls[row]) {
            out.write(nullText, 0, nullText.length);
          } else {
            value.append(row, out);
          }
        };
  }

  /** A value is written bare, and written again in the rare case that this will not do. */
  private Appender field(Appender plain, boolean isText, boolean alwaysQuoted) {
    boolean guarded = isText && style.guardsFormulas();
    return (row, out) -> {
      int start = out.size();
      plain.append(row, out);
      if (guarded && Formulas.isFormula(out.data(), start, out.size())) {
        out.resize(start);
        out.write(Formulas.GUARD);
        plain.append(row, out);
      }
      if (alwaysQuoted || isAmbiguous(out.data(), start, out.size())) {
        quote(start, out);
      }
    };
  }

  /** Readers trim blanks, and may take a line that starts with # for a comment. */
  private boolean isAmbiguous(byte[] text, int from, int to) {
    if (from == to || isBlank(text[from]) || isBlank(text[to - 1]) || text[from] == '#') {
      return true;
    }
    for (int at = from; at < to; at++) {
      if (needsQuotes[text[at] & 0xFF]) {
        return true;
      }
    }
    return to - from == nullText.length
        && Arrays.equals(text, from, to, nullText, 0, nullText.length);
  }

  private static boolean isBlank(byte character) {
    return character == ' ' || character == '\t';
  }

  private void quote(int start, ByteSink out) {
    byte[] bare = Arrays.copyOfRange(out.data(), start, out.size());
    out.resize(start);
    out.write(style.quote());
    for (byte each : bare) {
      if (each == style.quote() || each == style.escape()) {
        out.write(style.escape());
      }
      out.write(each);
    }
    out.write(style.quote());
  }
}
