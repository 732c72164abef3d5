package dev.inlay.connector.avro;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Claims;
import java.util.Arrays;
import java.util.function.Function;

/**
 * A string, bytes or a fixed.
 *
 * @param width that of a fixed, or {@link #VARIABLE}
 * @param meaning turns the stored bytes into values of the type
 */
record Binary(DataType type, int width, Function<BytesVector, Vector> meaning) implements Shape {
  static final int VARIABLE = -1;

  /** Bytes that stand for themselves. */
  Binary(DataType type, int width) {
    this(type, width, stored -> stored);
  }

  @Override
  public boolean isWeightless() {
    return width == 0;
  }

  @Override
  public void skip(Input in) {
    in.advance(length(in));
  }

  private int length(Input in) {
    return width == VARIABLE ? in.readLength() : width;
  }

  @Override
  public Decoder decoder(Projection wanted, Claims claims) {
    return new Decoder(claims) {
      private byte[] data = {};
      private int used;
      private int[] starts = {};
      private int[] ends = {};

      @Override
      void read(Input in) {
        int row = addRow();
        int length = length(in);
        int from = in.advance(length);
        if (length > data.length - used) {
          makeRoom(length);
        }
        System.arraycopy(in.data(), from, data, used, length);
        starts[row] = used;
        used += length;
        ends[row] = used;
      }

      private void makeRoom(int length) {
        long needed = (long) used + length;
        Limit.VALUE_SIZE.check(needed, "a value");
        int room = (int) Math.min(Limit.VALUE_SIZE.most(), Math.max(needed, 2L * data.length));
        this.claims.add(room);
        data = Arrays.copyOf(data, room);
      }

      @Override
      void resize(int rows) {
        starts = Arrays.copyOf(starts, rows);
        ends = Arrays.copyOf(ends, rows);
      }

      @Override
      Vector build() {
        return meaning.apply(new BytesVector(data, starts, ends, nulls(), size()));
      }
    };
  }
}
