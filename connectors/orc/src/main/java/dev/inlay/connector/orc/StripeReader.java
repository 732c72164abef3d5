package dev.inlay.connector.orc;

import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.storage.ByteRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the selected rows of one column. It jumps whole strides by the row index. */
final class StripeReader {
  /** Rows that are this close are decoded together with those between them. */
  private static final int MAX_GAP = 16;

  private final OpenStripe stripe;
  private final Projection projection;
  private final List<ColumnStreams> streams = new ArrayList<>();
  private final Decoder decoder;
  private long nextRow;

  StripeReader(OpenStripe stripe, Projection projection) throws IOException {
    this.stripe = stripe;
    this.projection = projection;
    Decoders decoders = new Decoders(stripe, streams::add);
    Decoder inner = decoders.of(projection.target());
    for (int i = projection.structs().size() - 1; i >= 0; i--) {
      inner = decoders.fieldOf(projection.structs().get(i), inner);
    }
    this.decoder = inner;
  }

  Vector read(Selection selection) throws IOException {
    int to = endOfCluster(selection, 0);
    Vector read = readCluster(selection, 0, to);
    if (to < selection.count()) {
      VectorBuilder all = VectorBuilder.of(projection.target().type());
      all.appendAll(read);
      for (int from = to; from < selection.count(); from = to) {
        to = endOfCluster(selection, from);
        all.appendAll(readCluster(selection, from, to));
      }
      read = all.build();
    }
    return follow(read, projection.inside());
  }

  /** The bytes that it would need for some rows, or null if the row indexes do not say. */
  @Nullable List<ByteRange> bytesOf(long from, long to) throws IOException {
    int strideRows = stripe.stripe().shared().stride();
    int firstStride = Math.toIntExact(from / strideRows);
    int endStride = Math.toIntExact((to - 1) / strideRows + 1);
    List<ByteRange> ranges = new ArrayList<>();
    for (ColumnStreams column : streams) {
      List<Long> start = column.positionsAt(firstStride);
      if (start == null) {
        return null;
      }
      boolean toTheEnd = endStride >= stripe.stripe().strides();
      ranges.addAll(column.between(start, toTheEnd ? null : column.positionsAt(endStride)));
    }
    return ranges;
  }

  private static int endOfCluster(Selection selection, int from) {
    int to = selection.endOfRun(from);
    while (to < selection.count() && selection.row(to) - selection.row(to - 1) <= MAX_GAP) {
      to++;
    }
    return to;
  }

  private Vector readCluster(Selection selection, int from, int to) throws IOException {
    long first = selection.row(from);
    jumpTowards(first);
    decoder.skip(first - nextRow);
    nextRow = selection.row(to - 1) + 1;
    Vector rows = decoder.read((int) (nextRow - first), null);
    for (int i = 0; i < projection.structs().size(); i++) {
      rows = ((StructVector) rows).fields().get(0);
    }
    int[] positions = selection.positions(from, to);
    return positions == null ? rows : rows.take(positions, to - from);
  }

  private void jumpTowards(long row) throws IOException {
    int strideRows = stripe.stripe().shared().stride();
    if (strideRows <= 0 || row - row % strideRows <= nextRow) {
      return;
    }
    List<List<Long>> places = new ArrayList<>();
    for (ColumnStreams column : streams) {
      List<Long> place = column.positionsAt(Math.toIntExact(row / strideRows));
      if (place == null) {
        return;
      }
      places.add(place);
    }
    for (int i = 0; i < places.size(); i++) {
      streams.get(i).seek(places.get(i));
    }
    nextRow = row - row % strideRows;
  }

  private static Vector follow(Vector structs, List<Integer> path) {
    Vector reached = structs;
    for (int field : path) {
      reached = ((StructVector) reached).fields().get(field);
    }
    return reached;
  }
}
