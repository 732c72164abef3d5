package dev.inlay.connector.avro;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.bytes.Claims;
import java.util.List;
import java.util.stream.IntStream;

/** A record: its fields, one after another. */
final class Struct implements Shape {
  /** What a shape takes, with its field and its type. */
  static final long BYTES_PER_PART = 200;

  private final StructType type;
  private final Shape[] members;

  /** The members that take any bytes. Skipping the others would be work without progress. */
  private final Shape[] stored;

  private final long retainedBytes;

  /** {@code parts} counts the types inside it, at any depth. */
  Struct(List<String> names, List<Shape> members, int parts) {
    this.type = typeOf(names, members);
    this.members = members.toArray(Shape[]::new);
    this.stored = members.stream().filter(member -> !member.isWeightless()).toArray(Shape[]::new);
    this.retainedBytes = BYTES_PER_PART * parts;
  }

  static StructType typeOf(List<String> names, List<Shape> members) {
    return new StructType(
        IntStream.range(0, names.size())
            .mapToObj(i -> new Field(names.get(i), members.get(i).type()))
            .toList());
  }

  List<Field> fields() {
    return type.fields();
  }

  long retainedBytes() {
    return retainedBytes;
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public boolean isWeightless() {
    return stored.length == 0;
  }

  @Override
  public void skip(Input in) {
    for (Shape member : stored) {
      member.skip(in);
    }
  }

  @Override
  public Decoder decoder(Projection wanted, Claims claims) {
    return new FieldsDecoder(members, wanted, claims) {
      @Override
      void read(Input in) {
        addRow();
        for (int field = 0; field < members.length; field++) {
          readField(field, in);
        }
      }
    };
  }
}
