package dev.inlay.lake.text.csv;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.Chunks;
import dev.inlay.lake.text.Text;
import dev.inlay.lake.text.value.Guess;
import dev.inlay.lake.text.value.Spelling;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A guess for each column, from the records that it is shown. */
final class Guesses {
  private final Notation notation;
  private final List<Field> stated;
  private final List<Guess> columns;
  private long rows;

  /**
   * @param stated has the type NULL where the user gave none
   */
  Guesses(Notation notation, Spelling spelling, List<Field> stated) {
    this.notation = notation;
    this.stated = stated;
    this.columns = Stream.generate(() -> new Guess(spelling)).limit(stated.size()).toList();
  }

  List<Guess> columns() {
    return columns;
  }

  long rows() {
    return rows;
  }

  /** Takes in whole records, and returns their end. Faulty ones are left for the scan to report. */
  int add(byte[] bytes, int from, int to, boolean isLast) {
    Splitter records = new Splitter(notation.dialect(), bytes, from, to, isLast);
    Cell cell = new Cell(notation, bytes, records.isAscii());
    int end = from;
    while (records.next()) {
      rows++;
      end = records.end();
      for (int column = 0; column < Math.min(records.count(), columns.size()); column++) {
        if (isOpen(column) && cell.load(records.start(column), records.end(column), false)) {
          columns.get(column).add(cell.data(), cell.from(), cell.to());
        }
      }
    }
    return end;
  }

  /** Reads a text's records from the first, until the test holds after some chunk. */
  void addUntil(BooleanSupplier isEnough, Text text, int start, QueryContext context) {
    try (Chunks chunks =
        new Chunks(text, text.open(context), 0, start, notation.dialect(), context)) {
      for (Chunk chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
        add(chunk.bytes(), 0, chunk.length(), true);
        chunk.release();
        if (isEnough.getAsBoolean()) {
          return;
        }
      }
    }
  }

  /** A column that is no text in the sample still needs its convention, whatever comes later. */
  private boolean isOpen(int column) {
    Guess guess = columns.get(column);
    DataType type = stated.get(column).type();
    return type != SimpleType.VARCHAR
        && (!guess.isText()
            || (guess.shown() == null && (guess.doubt() != null || type != SimpleType.NULL)));
  }
}
