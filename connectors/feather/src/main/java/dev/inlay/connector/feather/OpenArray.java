package dev.inlay.connector.feather;

import dev.inlay.connector.feather.Layout.Coding;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Claims;
import dev.inlay.lake.bytes.Malformed;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One array of a batch, ready to be read. It applies the validity bitmap for its decoder. */
final class OpenArray {
  /** A value or its offsets, a null flag, and the positions that lead to them. */
  private static final long BYTES_PER_ROW = 32;

  private final Layout layout;
  private final StoredBatch batch;
  private final Source source;
  private final Claims claims;
  private final @Nullable Buffer validity;
  private final List<Buffer> buffers;
  private Layout.@Nullable Decoder decoder;

  /** {@code claims} counts the memory of one read, of this array and those around it. */
  OpenArray(Layout layout, StoredBatch batch, Source source, Claims claims) {
    this.layout = layout;
    this.batch = batch;
    this.source = source;
    this.claims = claims;
    List<Buffer> all =
        batch.buffers(layout).stream()
            .map(stored -> new Buffer(stored, batch.codec(), source))
            .toList();
    boolean hasBitmap = layout.kind().isUnion() ? batch.isV4() : !all.isEmpty();
    this.validity = hasBitmap && batch.hasNulls(layout) ? all.get(0) : null;
    this.buffers = all.subList(hasBitmap ? 1 : 0, all.size());
  }

  /** Rows below its {@link #length}, in any order. A negative one gives NULL. */
  Vector read(int[] rows) {
    claims.add(BYTES_PER_ROW * rows.length);
    if (decoder == null) {
      decoder = layout.opener().open(this);
    }
    int[] present = rows;
    boolean[] nulls = null;
    for (int i = 0; i < rows.length; i++) {
      if (rows[i] < 0 || (validity != null && !validity.bit(rows[i]))) {
        if (nulls == null) {
          nulls = new boolean[rows.length];
          present = rows.clone();
        }
        nulls[i] = true;
        present[i] = -1;
      }
    }
    return decoder.decode(present, nulls);
  }

  Vector readAll() {
    claims.add((long) Integer.BYTES * length());
    return read(IntStream.range(0, length()).toArray());
  }

  int length() {
    return batch.length(layout);
  }

  Layout layout() {
    return layout;
  }

  Claims claims() {
    return claims;
  }

  /** Those after the validity bitmap. */
  List<Buffer> buffers() {
    return buffers;
  }

  Buffer buffer(int index) {
    return buffers.get(index);
  }

  OpenArray child(int index) {
    return new OpenArray(layout.children().get(index), batch, source, claims);
  }

  /** A child that has a row for each of this array's. */
  OpenArray alignedChild(int index) {
    OpenArray child = child(index);
    Malformed.require(child.length() >= length(), "a field is shorter than its struct");
    return child;
  }

  /** The entries that apply to this batch, and then NULL. */
  Vector dictionary(Coding coding) {
    return source.dictionaries().entries(coding, batch, source);
  }
}
