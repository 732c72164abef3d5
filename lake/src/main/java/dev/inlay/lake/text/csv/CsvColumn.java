package dev.inlay.lake.text.csv;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.vector.BytesBuilder;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.value.Converter;
import dev.inlay.lake.text.value.Unfit;

/**
 * Converts the selected fields of one column. Text is lent from the chunk where it can be.
 *
 * @param slot its position among the wanted columns
 */
record CsvColumn(
    CsvRecords records, Chunk chunk, int column, int slot, DataType type, Converter converter)
    implements ColumnReader {

  @Override
  public Vector read(Selection selection) {
    try {
      return converter.convert(texts(selection));
    } catch (Unfit unfit) {
      throw records.fault(
          ErrorCode.INVALID_CAST,
          records.start((int) selection.row(unfit.row()), slot),
          column,
          unfit.getMessage() + ". " + remedy());
    }
  }

  @Override
  public Vector keep(Vector borrowed) {
    return chunk.keep(borrowed);
  }

  private BytesVector texts(Selection selection) {
    int count = selection.count();
    int[] starts = new int[count];
    int[] ends = new int[count];
    boolean[] nulls = null;
    Cell cell = records.cell();
    for (int i = 0; i < count; i++) {
      if (!load(cell, (int) selection.row(i))) {
        nulls = nulls == null ? new boolean[count] : nulls;
        nulls[i] = true;
      } else if (cell.isInPlace()) {
        starts[i] = cell.from();
        ends[i] = cell.to();
      } else {
        return rewritten(selection, cell);
      }
    }
    return new BytesVector(chunk.bytes(), starts, ends, nulls, count);
  }

  private BytesVector rewritten(Selection selection, Cell cell) {
    BytesBuilder texts = new BytesBuilder();
    for (int i = 0; i < selection.count(); i++) {
      int row = (int) selection.row(i);
      if (!load(cell, row)) {
        texts.appendValue(null);
      } else if (cell.isUndecodable()) {
        throw records.fault(
            ErrorCode.CORRUPT_FILE,
            records.start(row, slot),
            column,
            "the text is not valid in the file's encoding. Set the option encoding");
      } else {
        texts.append(cell.data(), cell.from(), cell.to() - cell.from());
      }
    }
    return (BytesVector) texts.build();
  }

  private boolean load(Cell cell, int row) {
    int start = records.start(row, slot);
    boolean asText = type == SimpleType.VARCHAR || type == SimpleType.VARBINARY;
    return start >= 0 && cell.load(start, records.end(row, slot), asText);
  }

  private String remedy() {
    String spelling =
        Types.isDateOrTimestamp(type)
            ? "dateformat or timestampformat for another spelling, "
            : Types.isNumber(type) ? "decimal_separator for another spelling, " : "";
    return "Set the option types for another type, "
        + spelling
        + "nullstr if it means NULL, or sample_size to -1 to guess from every row";
  }
}
