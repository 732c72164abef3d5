package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.Types;
import dev.inlay.lake.schema.FieldMatching;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Combines the types that were guessed for values. */
final class Guesses {
  /** With more keys than this, objects whose values have one type are maps. */
  static final int MAX_STRUCT_KEYS = 200;

  /** Structs that have this many fields between them have nothing in common. */
  private static final int MAX_COMBINED_FIELDS = 2000;

  private Guesses() {}

  /** The type that holds the values of both, or null if they are different kinds of JSON. */
  static @Nullable DataType combine(DataType left, DataType right) {
    if (left == SimpleType.NULL || right == SimpleType.NULL || left.equals(right)) {
      return left == SimpleType.NULL ? right : left;
    }
    if (Kind.of(left) != Kind.of(right)) {
      return null;
    }
    if (left instanceof ListType first && right instanceof ListType second) {
      DataType element = combine(first.element(), second.element());
      return element == null ? null : new ListType(element);
    }
    if (left instanceof StructType first && right instanceof StructType second) {
      return combineStructs(first, second);
    }
    if (left.isNested()) {
      return mapOf(Stream.concat(valueTypes(left), valueTypes(right)));
    }
    return Objects.requireNonNullElse(Types.common(left, right), SimpleType.VARCHAR);
  }

  /** The struct, or a map if its keys look like data. */
  static DataType ofObject(StructType struct) {
    DataType map = struct.fields().size() > MAX_STRUCT_KEYS ? mapOf(valueTypes(struct)) : null;
    return map == null ? struct : map;
  }

  /** A map that holds values of all these types, or null. */
  static @Nullable MapType mapOf(Stream<DataType> types) {
    DataType value = combineAll(types);
    return value == null ? null : new MapType(SimpleType.VARCHAR, value);
  }

  static @Nullable DataType combineAll(Stream<DataType> types) {
    DataType all = SimpleType.NULL;
    for (Iterator<DataType> each = types.iterator(); all != null && each.hasNext(); ) {
      all = combine(all, each.next());
    }
    return all;
  }

  /** How many columns a type counts as. */
  static long leaves(DataType type) {
    if (type instanceof ListType list) {
      return leaves(list.element());
    }
    return type.isNested() ? Math.max(1, valueTypes(type).mapToLong(Guesses::leaves).sum()) : 1;
  }

  private static Stream<DataType> valueTypes(DataType object) {
    return object instanceof MapType map
        ? Stream.of(map.value())
        : ((StructType) object).fields().stream().map(Field::type);
  }

  private static @Nullable DataType combineStructs(StructType left, StructType right) {
    List<Field> fields = new ArrayList<>(left.fields());
    int[] positions = FieldMatching.match(right.fields(), left.fields());
    for (int i = 0; i < positions.length; i++) {
      Field field = right.fields().get(i);
      if (positions[i] < 0) {
        fields.add(field);
        continue;
      }
      Field known = fields.get(positions[i]);
      DataType type = combine(known.type(), field.type());
      if (type == null) {
        return null;
      }
      fields.set(positions[i], new Field(known.name(), type));
    }
    DataType both = ofObject(new StructType(fields));
    return both instanceof StructType && fields.size() > MAX_COMBINED_FIELDS ? null : both;
  }
}
