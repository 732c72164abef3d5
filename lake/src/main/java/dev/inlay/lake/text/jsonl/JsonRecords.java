package dev.inlay.lake.text.jsonl;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.Records;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A chunk's records. All their grammar is checked at once, and values are decoded when read. */
final class JsonRecords implements Records {
  /** About what a decoded value takes, even if it is NULL. */
  private static final int BYTES_PER_VALUE = 16;

  private final JsonSyntax syntax;
  private final JsonScanner json;
  private final Places lines;
  private final Map<Integer, Places> columns = new HashMap<>();

  JsonRecords(JsonSyntax syntax, Chunk chunk, List<FileColumn> wanted) {
    this.syntax = syntax;
    this.json = new JsonScanner(chunk);
    this.lines = new Places(chunk.bytes());
    Members members =
        new Members(json, syntax.names(), KeyPath.RECORD, !syntax.options().listsAllColumns());
    for (FileColumn column : wanted) {
      columns.computeIfAbsent(column.path().get(0), members::want);
    }
    findRecords(members);
  }

  private void findRecords(Members members) {
    int length = json.chunk().length();
    for (int at = json.nextRecord(0); at < length; at = json.nextRecord(at)) {
      int row = lines.count();
      at = lines.add(row, at, json.endOfLine(members.scan(at, row)));
    }
  }

  @Override
  public long rows() {
    return lines.count();
  }

  @Override
  public int start(int row) {
    return lines.start(row);
  }

  @Override
  public int end(int row) {
    return lines.end(row);
  }

  @Override
  public long bytes(FileColumn column) {
    return json.chunk().length() / syntax.fields().size()
        + rows() * BYTES_PER_VALUE * Guesses.leaves(column.type(syntax.fields()));
  }

  @Override
  public ColumnReader reader(FileColumn column) {
    List<Integer> path = column.path();
    Places places = requireNonNull(columns.get(path.get(0)));
    Field field = syntax.fields().get(path.get(0));
    Decoder decoder =
        new Decoders(json, syntax.options(), syntax.sampled())
            .of(field.type(), KeyPath.RECORD.member(field.name()), path.subList(1, path.size()));
    return new ColumnReader() {
      @Override
      public Vector read(Selection selection) {
        return decoder.decode(places.select(selection));
      }

      @Override
      public Vector keep(Vector borrowed) {
        return json.chunk().keep(borrowed);
      }
    };
  }
}
