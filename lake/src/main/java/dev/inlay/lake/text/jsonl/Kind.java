package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;

/** JSON's own types. */
enum Kind {
  NULL("null"),
  BOOLEAN("a boolean"),
  NUMBER("a number"),
  STRING("a string"),
  ARRAY("an array"),
  OBJECT("an object");

  private final String phrase;

  Kind(String phrase) {
    this.phrase = phrase;
  }

  /** Of the value that starts with this byte. */
  static Kind of(byte first) {
    return switch (first) {
      case '"' -> STRING;
      case '{' -> OBJECT;
      case '[' -> ARRAY;
      case 't', 'f' -> BOOLEAN;
      case 'n' -> NULL;
      default -> NUMBER;
    };
  }

  /** How values of a type are written. */
  static Kind of(DataType type) {
    if (type.isNested()) {
      return type instanceof ListType ? ARRAY : OBJECT;
    }
    if (type == SimpleType.BOOLEAN) {
      return BOOLEAN;
    }
    return Types.isNumber(type) ? NUMBER : STRING;
  }

  @Override
  public String toString() {
    return phrase;
  }
}
