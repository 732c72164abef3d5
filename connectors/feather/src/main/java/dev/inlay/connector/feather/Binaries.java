package dev.inlay.connector.feather;

import dev.inlay.connector.feather.Layout.Opener;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Claims;
import dev.inlay.lake.bytes.Malformed;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decoders of text and bytes. Values are copied, so that no vector keeps a buffer alive. */
final class Binaries {
  private Binaries() {}

  static Opener withOffsets(Integers offsets) {
    return array ->
        (rows, nulls) -> {
          Buffer data = array.buffer(1);
          Spans spans = Spans.between(rows, offsets, array.buffer(0), data.size());
          return copy(spans, data, nulls, array.claims());
        };
  }

  static Opener ofWidth(int width) {
    Malformed.require(width >= 0, "a column has a negative length");
    return array ->
        (rows, nulls) -> {
          Buffer data = array.buffer(0);
          return copy(Spans.ofLength(rows, width, data.size()), data, nulls, array.claims());
        };
  }

  /** Values that lie end to end are copied together. */
  private static Vector copy(Spans spans, Buffer data, boolean @Nullable [] nulls, Claims claims) {
    claims.add(spans.total());
    byte[] bytes = new byte[spans.total()];
    int[] offsets = spans.offsets();
    for (int first = 0, next; first < spans.rows(); first = next) {
      long shift = spans.starts()[first] - offsets[first];
      next = first + 1;
      while (next < spans.rows()
          && (spans.starts()[next] - offsets[next] == shift
              || offsets[next] == offsets[next + 1])) {
        next++;
      }
      data.copy(spans.starts()[first], bytes, offsets[first], offsets[next] - offsets[first]);
    }
    return vector(bytes, offsets, nulls);
  }

  static Vector vector(byte[] bytes, int[] offsets, boolean @Nullable [] nulls) {
    int[] ends = Arrays.copyOfRange(offsets, 1, offsets.length);
    return new BytesVector(bytes, offsets, ends, nulls, ends.length);
  }
}
