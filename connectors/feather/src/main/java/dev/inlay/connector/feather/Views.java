package dev.inlay.connector.feather;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Claims;
import dev.inlay.lake.bytes.Malformed;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decodes text and bytes that are stored as views. Each is a length, and then either a short value
 * itself, or its first bytes, a data buffer's number and a position in that.
 */
final class Views implements Layout.Decoder {
  private static final int VIEW_BYTES = 16;
  private static final int MAX_INLINE = 12;
  private static final int NUMBER_AT = 8;
  private static final int POSITION_AT = 12;

  private final Buffer views;
  private final List<Buffer> data;
  private final Claims claims;

  /** The data buffers that the last read used. There may be thousands, so the others are freed. */
  private BitSet used = new BitSet();

  Views(OpenArray array) {
    this.views = array.buffer(0);
    this.data = array.buffers().subList(1, array.buffers().size());
    this.claims = array.claims();
  }

  @Override
  public Vector decode(int[] rows, boolean @Nullable [] nulls) {
    BitSet before = used;
    used = new BitSet();
    // The views are copied, so that their buffer is passed over once.
    Limit.VALUE_SIZE.check((long) VIEW_BYTES * rows.length, "a batch of values");
    byte[] chosen = new byte[VIEW_BYTES * rows.length];
    int[] offsets = new int[rows.length + 1];
    for (int i = 0; i < rows.length; i++) {
      if (rows[i] >= 0) {
        views.copy((long) VIEW_BYTES * rows[i], chosen, VIEW_BYTES * i, VIEW_BYTES);
      }
      long end = (long) offsets[i] + checkedLength(chosen, VIEW_BYTES * i);
      Limit.VALUE_SIZE.check(end, "a batch of values");
      offsets[i + 1] = (int) end;
    }
    claims.add(offsets[rows.length]);
    byte[] bytes = new byte[offsets[rows.length]];
    for (int i = 0; i < rows.length; i++) {
      int view = VIEW_BYTES * i;
      int length = offsets[i + 1] - offsets[i];
      if (length <= MAX_INLINE) {
        System.arraycopy(chosen, view + Integer.BYTES, bytes, offsets[i], length);
      } else {
        data.get(ByteCursor.intAt(chosen, view + NUMBER_AT))
            .copy(ByteCursor.intAt(chosen, view + POSITION_AT), bytes, offsets[i], length);
      }
    }
    before.andNot(used);
    before.stream().forEach(number -> data.get(number).release());
    return Binaries.vector(bytes, offsets, nulls);
  }

  private int checkedLength(byte[] chosen, int view) {
    int length = ByteCursor.intAt(chosen, view);
    Malformed.require(length >= 0, "a value has a negative length");
    if (length > MAX_INLINE) {
      int number = ByteCursor.intAt(chosen, view + NUMBER_AT);
      Malformed.require(number >= 0 && number < data.size(), "a view names no buffer");
      data.get(number).require(ByteCursor.intAt(chosen, view + POSITION_AT), length);
      used.set(number);
    }
    return length;
  }
}
