package dev.inlay.connector.avro;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Claims;
import dev.inlay.lake.bytes.Malformed;
import java.util.Arrays;

/**
 * An array, or a map as an array of entries. Its items come in counted runs, up to an empty one. A
 * negative count is followed by the run's size in bytes.
 */
record Repeated(DataType type, Shape item) implements Shape {
  @Override
  public void skip(Input in) {
    for (long count = in.readLong(); count != 0; count = in.readLong()) {
      if (count < 0) {
        in.advance(in.readLong());
      } else if (!item.isWeightless()) {
        for (long left = checked(count, in); left > 0; left--) {
          item.skip(in);
        }
      }
    }
  }

  private long checked(long count, Input in) {
    Malformed.require(
        count > 0 && (item.isWeightless() || count <= in.remaining()),
        "an array or map runs past its block");
    Limit.VALUE_SIZE.check(count, "a list");
    return count;
  }

  @Override
  public Decoder decoder(Projection wanted, Claims claims) {
    Decoder items = item.decoder(Projection.ALL, claims);
    return new Decoder(claims) {
      private int[] offsets = {0};
      private int total;

      @Override
      void read(Input in) {
        int row = addRow();
        for (long count = in.readLong(); count != 0; count = in.readLong()) {
          if (count > 0) {
            readItems(count, in);
          } else {
            int size = in.readLength();
            int after = in.remaining() - size;
            readItems(-count, in);
            Malformed.require(in.remaining() == after, "an array or map has the wrong size");
          }
        }
        offsets[row + 1] = total;
      }

      private void readItems(long count, Input in) {
        for (long left = checked(count, in); left > 0; left--) {
          items.read(in);
          total++;
        }
      }

      @Override
      void addNull() {
        super.addNull();
        offsets[size()] = total;
      }

      @Override
      void resize(int rows) {
        offsets = Arrays.copyOf(offsets, rows + 1);
      }

      @Override
      Vector build() {
        return new ListVector(offsets, items.build(), nulls(), size());
      }
    };
  }
}
