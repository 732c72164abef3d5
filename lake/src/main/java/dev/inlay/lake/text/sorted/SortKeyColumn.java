package dev.inlay.lake.text.sorted;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.ValueText;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.Records;
import dev.inlay.lake.text.TextContents;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The column by which a file should be sorted: ascending, with NULL at either end.
 *
 * @param contents of a text that is addressable
 */
record SortKeyColumn(TextContents contents, FileColumn column, QueryContext context) {
  private static final int MAX_SHOWN_CHARACTERS = 60;

  /** Checks the order of a chunk's records, and returns the ends of its keys and of its NULLs. */
  List<Landmark> landmarks(Chunk chunk, Records records) {
    List<Landmark> ends = new ArrayList<>();
    ColumnReader reader = records.reader(column);
    Landmark last = null;
    Landmark lastValue = null;
    for (int base = 0; base < records.rows(); base += Batch.MAX_ROWS) {
      int count = (int) Math.min(Batch.MAX_ROWS, records.rows() - base);
      Vector keys = reader.read(new Selection(base, null, count));
      for (int row = 0; row < count; row++) {
        Landmark next = new Landmark(chunk.offsetOf(records.start(base + row)), keys.get(row));
        if (last == null) {
          ends.add(next);
        } else if ((last.key() == null) != (next.key() == null)) {
          ends.addAll(List.of(last, next));
        }
        if (next.key() != null) {
          requireOrder(lastValue, next);
          lastValue = next;
        }
        last = next;
      }
    }
    if (last != null) {
      ends.add(last);
    }
    return ends;
  }

  void requireOrder(@Nullable Landmark earlier, @Nullable Landmark later) {
    if (earlier != null && later != null && Values.compare(earlier.key(), later.key()) > 0) {
      throw disorder(earlier, later);
    }
  }

  InlayException disorder(Landmark... records) {
    return new InlayException(
        ErrorCode.CORRUPT_FILE,
        "%s is not sorted by %s, as sorted_by declares: %s. Sort it in ascending order as %s, with NULL at an end, or remove the option"
            .formatted(
                contents.text().file().path(),
                contents.sortedBy(),
                Stream.of(records).map(this::describe).collect(Collectors.joining(", then ")),
                type()));
  }

  DataType type() {
    return column.type(contents.fields());
  }

  private String describe(Landmark record) {
    Object key = record.key();
    String shown = key == null ? "NULL" : ValueText.format(key, type(), ZoneOffset.UTC);
    return "line %s has %s"
        .formatted(
            contents.text().lineAt(record.offset(), context),
            shown.length() > MAX_SHOWN_CHARACTERS
                ? shown.substring(0, MAX_SHOWN_CHARACTERS) + "..."
                : shown);
  }
}
