package dev.inlay.lake.parquet.column;

import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.parquet.decode.HybridDecoder;
import dev.inlay.lake.parquet.decode.Malformed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a leaf that is in no list, so that each entry of its pages is one row. */
public final class FlatColumnReader implements ColumnReader {
  private final ChunkReader chunk;
  private final int defined;
  private int[] levels = {};

  /** The first row that has been neither read nor skipped. */
  private long next;

  private long pageEnd;

  public FlatColumnReader(ChunkReader chunk) {
    this.chunk = chunk;
    this.defined = chunk.chunk().leaf().levels().defined();
  }

  @Override
  public Vector read(Selection selection) {
    List<Vector> parts = new ArrayList<>(1);
    for (int from = 0; from < selection.count(); ) {
      seek(selection.row(from));
      int to = selection.indexOf(pageEnd, from);
      int span = (int) (selection.row(to - 1) + 1 - next);
      Vector part = readInPage(span, selection.positions(from, to));
      next += span;
      parts.add(to < selection.count() ? chunk.keep(part) : part);
      from = to;
    }
    return Vectors.concat(parts, chunk.chunk().leaf().type());
  }

  @Override
  public Vector keep(Vector borrowed) {
    return chunk.keep(borrowed);
  }

  private void seek(long row) {
    if (row > pageEnd) {
      pageEnd = Math.max(pageEnd, chunk.jumpTo(row));
    }
    while (row >= pageEnd) {
      if (chunk.chunk().pagesChained()) {
        skipInPage(pageEnd);
      }
      next = pageEnd;
      pageEnd += chunk.nextPage();
      Malformed.require(
          chunk.agreesWithIndex(pageEnd), "a page is not where the offset index puts it");
    }
    skipInPage(row);
  }

  private void skipInPage(long row) {
    if (row > next) {
      chunk.skip(chunk.page().definitions().skipCounting(defined, (int) (row - next)));
      next = row;
    }
  }

  /** Moves past {@code span} rows, and returns those at the positions, or all if there are none. */
  private Vector readInPage(int span, int @Nullable [] positions) {
    HybridDecoder definitions = chunk.page().definitions();
    if (definitions.skipIfAll(defined, span)) {
      return readDense(span, positions);
    }
    if (levels.length < span) {
      levels = new int[span];
    }
    definitions.read(levels, 0, span);
    int present = 0;
    boolean[] nulls = new boolean[span];
    for (int i = 0; i < span; i++) {
      int isValue = (defined - 1 - levels[i]) >>> 31;
      nulls[i] = isValue == 0;
      // From here on the array holds each row's position among the values.
      levels[i] = present;
      present += isValue;
    }
    if (present == span) {
      return readDense(span, positions);
    }
    return positions == null
        ? chunk.spread(chunk.read(present), nulls)
        : selectAmongNulls(present, nulls, positions);
  }

  private Vector readDense(int span, int @Nullable [] positions) {
    return positions == null ? chunk.read(span) : chunk.select(span, positions, positions.length);
  }

  private Vector selectAmongNulls(int present, boolean[] nulls, int[] positions) {
    boolean[] selectedNulls = new boolean[positions.length];
    int count = 0;
    for (int i = 0; i < positions.length; i++) {
      int row = positions[i];
      selectedNulls[i] = nulls[row];
      positions[count] = levels[row];
      count += nulls[row] ? 0 : 1;
    }
    Vector values = chunk.select(present, positions, count);
    return count == positions.length ? values : chunk.spread(values, selectedNulls);
  }
}
