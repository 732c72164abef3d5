package dev.inlay.connector.avro;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Claims;

/**
 * A union of one type, and perhaps null. It has that type.
 *
 * @param nullBranch the position of null, or -1
 */
record Maybe(Shape value, int nullBranch) implements Shape {
  @Override
  public DataType type() {
    return value.type();
  }

  @Override
  public void skip(Input in) {
    if (isPresent(in)) {
      value.skip(in);
    }
  }

  private boolean isPresent(Input in) {
    return in.readChoice(nullBranch < 0 ? 1 : 2) != nullBranch;
  }

  @Override
  public Decoder decoder(Projection wanted, Claims claims) {
    Decoder values = value.decoder(wanted, claims);
    return new Decoder(claims) {
      @Override
      void read(Input in) {
        if (isPresent(in)) {
          values.read(in);
        } else {
          values.addNull();
        }
      }

      @Override
      void addNull() {
        values.addNull();
      }

      @Override
      void resize(int rows) {}

      @Override
      Vector build() {
        return values.build();
      }
    };
  }
}
