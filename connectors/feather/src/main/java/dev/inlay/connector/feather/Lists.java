package dev.inlay.connector.feather;

import dev.inlay.connector.feather.Layout.Decoder;
import dev.inlay.connector.feather.Layout.Opener;
import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Malformed;

/** Decoders of lists and maps. */
final class Lists {
  /** Finds the elements of some rows, among so many. */
  private interface Finder {
    Spans find(int[] rows, int elements);
  }

  private Lists() {}

  static Opener withOffsets(Integers offsets) {
    return array ->
        lists(array, (rows, elements) -> Spans.between(rows, offsets, array.buffer(0), elements));
  }

  /** List views, whose rows may overlap and be in any order. */
  static Opener withSizes(Integers stored) {
    return array -> {
      Spans.Bound start = row -> stored.get(array.buffer(0), row);
      Spans.Bound end = row -> start.of(row) + stored.get(array.buffer(1), row);
      return lists(array, (rows, elements) -> Spans.of(rows, start, end, elements));
    };
  }

  static Opener ofSize(int size) {
    Malformed.require(size >= 0, "a list has a negative size");
    return array -> lists(array, (rows, elements) -> Spans.ofLength(rows, size, elements));
  }

  static Decoder maps(OpenArray array) {
    Decoder lists = withOffsets(Integers.INT32).open(array);
    return (rows, nulls) -> {
      ListVector maps = (ListVector) lists.decode(rows, nulls);
      Vector keys = ((StructVector) maps.elements()).fields().get(0);
      for (int entry = 0; keys.mayHaveNulls() && entry < keys.size(); entry++) {
        Malformed.require(!keys.isNull(entry), "a map has a NULL key");
      }
      return maps;
    };
  }

  private static Decoder lists(OpenArray array, Finder finder) {
    OpenArray elements = array.child(0);
    return (rows, nulls) -> {
      Spans spans = finder.find(rows, elements.length());
      array.claims().add((long) Integer.BYTES * spans.total());
      int[] offsets = spans.offsets();
      int[] positions = new int[spans.total()];
      for (int i = 0; i < rows.length; i++) {
        int shift = (int) spans.starts()[i] - offsets[i];
        for (int at = offsets[i]; at < offsets[i + 1]; at++) {
          positions[at] = at + shift;
        }
      }
      return new ListVector(offsets, elements.read(positions), nulls, rows.length);
    };
  }
}
