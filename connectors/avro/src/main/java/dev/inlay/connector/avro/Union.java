package dev.inlay.connector.avro;

import dev.inlay.engine.type.StructType;
import dev.inlay.lake.bytes.Claims;

/**
 * A union of several types, as a struct with a field for each. All but one are NULL.
 *
 * @param members the branches other than null
 * @param nullBranch the position of null, or -1
 */
record Union(StructType type, Shape[] members, int nullBranch) implements Shape {
  @Override
  public void skip(Input in) {
    int member = readMember(in);
    if (member >= 0) {
      members[member].skip(in);
    }
  }

  /** Negative for null. */
  private int readMember(Input in) {
    if (nullBranch < 0) {
      return in.readChoice(members.length);
    }
    int branch = in.readChoice(members.length + 1);
    return branch == nullBranch ? -1 : branch - (branch > nullBranch ? 1 : 0);
  }

  @Override
  public Decoder decoder(Projection wanted, Claims claims) {
    return new FieldsDecoder(members, wanted, claims) {
      @Override
      void read(Input in) {
        int member = readMember(in);
        if (member < 0) {
          addNull();
          return;
        }
        addRow();
        for (int field = 0; field < members.length; field++) {
          if (field == member) {
            readField(field, in);
          } else {
            addNullField(field);
          }
        }
      }
    };
  }
}
