package dev.inlay.lake.parquet.column;

import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.parquet.decode.HybridDecoder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a leaf that is in no list, so that each entry of its pages is one row. */
public final class FlatColumnReader implements ColumnReader {
  private final ChunkReader chunk;
  private final int defined;
  private int[] ranks = {};
  private int[] sources = {};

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
      Vector part = readInPage(span, selection.positions(from, to), to - from);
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
  private Vector readInPage(int span, int @Nullable [] positions, int count) {
    HybridDecoder definitions = chunk.page().definitions();
    int present = definitions.skipIfAll(defined, span) ? span : rank(definitions, span);
    if (present == span) {
      return positions == null ? chunk.read(span) : chunk.select(span, positions, count);
    }
    // A NULL row reads its neighbour's value, which is cheaper than making room for it afterwards.
    boolean[] nulls = new boolean[count];
    int last = present - 1;
    for (int i = 0; i < count; i++) {
      int row = positions == null ? i : positions[i];
      nulls[i] = ranks[row + 1] == ranks[row];
      sources[i] = Math.min(ranks[row], last);
    }
    return present == 0
        ? chunk.spread(chunk.read(0), nulls)
        : chunk.blank(chunk.select(present, sources, count), nulls);
  }

  /** Finds how many values come before each of the next rows, and returns how many they have. */
  private int rank(HybridDecoder definitions, int span) {
    if (sources.length < span) {
      sources = new int[span];
      ranks = new int[span + 1];
    }
    definitions.read(sources, 0, span);
    int present = 0;
    int signs = 0;
    for (int row = 0; row < span; row++) {
      present += (defined - 1 - sources[row]) >>> 31;
      signs |= defined - sources[row];
      ranks[row + 1] = present;
    }
    Malformed.require(signs >= 0, "a level is out of range");
    return present;
  }
}
