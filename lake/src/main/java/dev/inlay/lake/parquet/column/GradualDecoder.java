package dev.inlay.lake.parquet.column;

import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.parquet.decode.ValueDecoder;
import dev.inlay.lake.parquet.page.GradualBody;

/**
 * Decodes plain values from a page that is decompressed only as far as they reach.
 *
 * @param input the cursor that {@code plain} moves
 * @param width the size of one value, or zero if each follows its length
 */
record GradualDecoder(ValueDecoder plain, ByteCursor input, int width, GradualBody body)
    implements ValueDecoder {
  @Override
  public Vector read(int count) {
    uncover(count);
    return plain.read(count);
  }

  @Override
  public void skip(int count) {
    uncover(count);
    plain.skip(count);
  }

  @Override
  public Vector select(int span, int[] positions, int count) {
    uncover(span);
    return plain.select(span, positions, count);
  }

  private void uncover(int count) {
    body.uncover(width > 0 ? input.position() + (long) count * width : endOfStrings(count));
  }

  /** A length that cannot be right gives a place past the page, and is the decoder's to report. */
  private long endOfStrings(int count) {
    byte[] data = input.data();
    int end = input.position() + input.remaining();
    long at = input.position();
    int ready = 0;
    for (int i = 0; i < count; i++) {
      if (at + Integer.BYTES > ready) {
        ready = body.uncover(at + Integer.BYTES);
        if (ready == end) {
          return end;
        }
      }
      at += Integer.BYTES + Integer.toUnsignedLong(ByteCursor.intAt(data, (int) at));
    }
    return at;
  }
}
