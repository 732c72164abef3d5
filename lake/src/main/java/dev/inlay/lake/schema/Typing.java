package dev.inlay.lake.schema;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import java.util.ArrayList;
import java.util.List;

/** Whether a file states its types, or they were guessed from a sample and may give way. */
public enum Typing {
  STATED,
  /** Guessed from JSON, which tells numbers from text, and may have any key in a later record. */
  JSON,
  /** Guessed from plain text. */
  TEXT;

  /** Whether values that were guessed to be of one type may be read as another. */
  public boolean allows(DataType guess, DataType wanted) {
    if (this == STATED || wanted == SimpleType.NULL) {
      return false;
    }
    if (guess == SimpleType.NULL) {
      return true;
    }
    if (guess.isNested() || wanted.isNested()) {
      return guess instanceof StructType && wanted instanceof MapType;
    }
    boolean isMoment = Types.isDateOrTimestamp(guess);
    if (wanted == SimpleType.VARCHAR) {
      return this == TEXT || isMoment || guess == SimpleType.TIME;
    }
    if (Types.isExactNumber(guess) || Types.isFloating(guess)) {
      return Types.isFloating(wanted)
          || (Types.isExactNumber(wanted) && (Types.isInteger(guess) || !Types.isInteger(wanted)));
    }
    return isMoment
        ? wanted instanceof TimestampType
        : guess == SimpleType.VARCHAR && wanted.representation() == Representation.BYTES;
  }

  /** A file's columns, each in the table's type if it can be read so. They keep their positions. */
  public List<Field> adopt(List<Field> own, List<Field> table) {
    List<Field> adopted = new ArrayList<>(own);
    adopted.replaceAll(field -> new Field(field.name(), settle(field.type())));
    int[] positions = FieldMatching.match(table, own);
    for (int i = 0; i < positions.length; i++) {
      Field wanted = table.get(i);
      if (positions[i] >= 0) {
        Field field = own.get(positions[i]);
        adopted.set(positions[i], new Field(field.name(), adopt(field.type(), wanted.type())));
      } else if (this == JSON && wanted.type() != SimpleType.NULL) {
        adopted.add(new Field(wanted.name(), settle(wanted.type())));
      }
    }
    return List.copyOf(adopted);
  }

  private DataType adopt(DataType guess, DataType wanted) {
    if (guess instanceof StructType own && wanted instanceof StructType table) {
      return new StructType(adopt(own.fields(), table.fields()));
    }
    if (guess instanceof ListType own && wanted instanceof ListType table) {
      return new ListType(adopt(own.element(), table.element()));
    }
    if (guess instanceof MapType && (wanted instanceof MapType || wanted instanceof StructType)) {
      return settle(this == JSON ? wanted : guess);
    }
    return settle(Widening.holds(wanted, guess) || allows(guess, wanted) ? wanted : guess);
  }

  /** What a sample showed no value of is text, because a later record may have one. */
  private DataType settle(DataType type) {
    if (type instanceof StructType struct) {
      return new StructType(adopt(struct.fields(), List.of()));
    }
    if (type instanceof ListType list) {
      return new ListType(settle(list.element()));
    }
    if (type instanceof MapType map) {
      return new MapType(map.key(), settle(map.value()));
    }
    return type == SimpleType.NULL ? SimpleType.VARCHAR : type;
  }
}
