package dev.inlay.lake.text.csv;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.Records;
import dev.inlay.lake.text.Sample;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The records of a chunk, and where their wanted fields lie. Every record's shape is checked. */
final class CsvRecords implements Records {
  static final String UNCLOSED_QUOTE =
      "a quote is not closed at the end of its field. Set the option quote to '' if quotes are"
          + " plain text, or escape to the character that marks one within a field";

  /** A field takes a byte at least and its place eight, unless short records are padded. */
  private static final long MAX_PLACE_BYTES_PER_BYTE = 32;

  private final CsvSyntax syntax;
  private final Chunk chunk;

  /** In rising order. */
  private final int[] columns;

  private final boolean isAscii;

  /** For each record its start and end, and then those of each wanted field. */
  private int[] places = {};

  private final int stride;
  private int rows;

  CsvRecords(CsvSyntax syntax, Chunk chunk, List<FileColumn> wanted) {
    this.syntax = syntax;
    this.chunk = chunk;
    this.columns = wanted.stream().mapToInt(CsvRecords::position).distinct().sorted().toArray();
    this.stride = 2 * (columns.length + 1);
    Splitter records =
        new Splitter(syntax.notation().dialect(), chunk.bytes(), 0, chunk.length(), true);
    this.isAscii = records.isAscii();
    int width = syntax.fields().size();
    boolean keepsEmptyRows = syntax.keepsEmptyRows();
    boolean skippedWholeRow = false;
    while (records.next()) {
      if (records.isBlankFrom(0) && !(keepsEmptyRows && records.count() >= width)) {
        skippedWholeRow |= records.count() >= width;
        continue;
      }
      if (records.count() != width || records.unclosedQuote() >= 0) {
        check(records, width);
      }
      add(records);
    }
    if (skippedWholeRow && syntax.doubtsEmptyRows()) {
      chunk
          .context()
          .warnings()
          .add(
              chunk.text().file().path()
                  + " has rows of only separators, which are skipped. If they are rows of NULLs, use keep_empty_rows = true");
    }
    Totals.warn(this, chunk, syntax.notation().dialect().separator());
  }

  private static int position(FileColumn column) {
    return column.path().get(0);
  }

  private void add(Splitter record) {
    int at = rows++ * stride;
    if (at == places.length) {
      grow(record.end());
    }
    places[at++] = record.start();
    places[at++] = record.end();
    for (int column : columns) {
      boolean isPresent = column < record.count();
      places[at++] = isPresent ? record.start(column) : -1;
      places[at++] = isPresent ? record.end(column) : -1;
    }
  }

  /** Room for the rest of the chunk, if its records are about as long as those so far. */
  private void grow(int parsed) {
    int recordBytes = Math.max(rows == 1 ? syntax.recordBytes() : parsed / rows, stride / 2);
    long more = ((long) chunk.length() - parsed) / recordBytes;
    long length = (rows + rows / 2 + more + more / 8) * stride;

    long bytes = length * Integer.BYTES;
    if (bytes > MAX_PLACE_BYTES_PER_BYTE * Math.max(chunk.length(), Sample.HEAD_BYTES)
        && bytes > Math.min(chunk.context().memory().share(), Integer.MAX_VALUE)) {
      throw new InlayException(
          ErrorCode.OUT_OF_MEMORY,
          chunk.place(parsed) + ": memory_limit has no room for so many padded columns");
    }
    places = Arrays.copyOf(places, (int) length);
  }

  private void check(Splitter record, int width) {
    int quote = record.unclosedQuote();
    if (quote >= 0) {
      int column = 0;
      while (record.end(column) <= quote && column < width) {
        column++;
      }
      throw fault(ErrorCode.CORRUPT_FILE, quote, column, UNCLOSED_QUOTE);
    }

    if (record.count() < width && !syntax.options().padsWithNulls()) {
      throw fault(
          ErrorCode.CORRUPT_FILE,
          record.start(),
          record.count(),
          counts(record) + "Set the option null_padding to read the missing ones as NULL");
    }
    if (record.count() > width && !isEmptyFrom(record, width)) {
      throw fault(
          ErrorCode.CORRUPT_FILE,
          record.start(),
          width,
          counts(record)
              + "Quote a value that holds the separator, or set the option delim or skip, or names"
              + " with null_padding for more columns");
    }
  }

  private String counts(Splitter record) {
    return "the row has %s %s, not %s. "
        .formatted(
            record.count(), record.count() == 1 ? "field" : "fields", syntax.fields().size());
  }

  private boolean isEmptyFrom(Splitter record, int column) {
    if (record.isBlankFrom(column)) {
      return true;
    }
    Cell cell = cell();
    return IntStream.range(column, record.count())
        .noneMatch(
            i -> i > Limit.COLUMNS.most() || cell.load(record.start(i), record.end(i), false));
  }

  InlayException fault(ErrorCode code, int position, int column, String problem) {
    List<Field> fields = syntax.fields();
    String name = column < fields.size() ? fields.get(column).name() : String.valueOf(column + 1);
    return new InlayException(code, chunk.place(position) + ", column " + name + ": " + problem);
  }

  Cell cell() {
    return new Cell(syntax.notation(), chunk.bytes(), isAscii);
  }

  /** Where a wanted field starts, or -1 if its record is too short. */
  int start(int row, int slot) {
    return places[row * stride + 2 * slot + 2];
  }

  int end(int row, int slot) {
    return places[row * stride + 2 * slot + 3];
  }

  @Override
  public int start(int row) {
    return places[row * stride];
  }

  @Override
  public int end(int row) {
    return places[row * stride + 1];
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  public long bytes(FileColumn column) {
    return chunk.length() / Math.max(1, syntax.fields().size());
  }

  @Override
  public ColumnReader reader(FileColumn column) {
    int position = position(column);
    return new CsvColumn(
        this,
        chunk,
        position,
        Arrays.binarySearch(columns, position),
        column.type(syntax.fields()),
        syntax.converter(position, chunk));
  }
}
