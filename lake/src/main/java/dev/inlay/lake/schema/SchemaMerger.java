package dev.inlay.lake.schema;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges the schemas of files by name, into one that {@link Widening#holds} each of them. */
public final class SchemaMerger {
  private final List<Seen> schemas = new ArrayList<>();

  /** A type, and the place in some file where a column of a given name has it. */
  private record Seen(DataType type, UnaryOperator<String> place, Typing typing) {
    Seen part(DataType part) {
      return new Seen(part, place, typing);
    }

    boolean fits(DataType wanted) {
      return wanted.equals(widen(wanted, type)) || typing.allows(type, wanted);
    }
  }

  public void add(String file, List<Field> columns) {
    add(file, columns, Typing.STATED);
  }

  public void add(String file, List<Field> columns, Typing typing) {
    add(column -> file, columns, typing);
  }

  /**
   * {@code place} is asked for a column's file, and perhaps its line, only to report a conflict.
   */
  public void add(UnaryOperator<String> place, List<Field> columns, Typing typing) {
    schemas.add(new Seen(new StructType(columns), place, typing));
  }

  /** The columns in order of first appearance, and spelled as they were then. */
  public List<Field> merge() {
    return mergeFields("", schemas);
  }

  private static List<Field> mergeFields(String prefix, List<Seen> structs) {
    // Names are settled before types, because a later spelling can change which column a field is.
    List<Field> merged = new ArrayList<>();
    for (Seen struct : structs) {
      List<Field> unmatched = new ArrayList<>(fields(struct));
      int[] positions = FieldMatching.match(merged, unmatched);
      Arrays.sort(positions);
      for (int i = positions.length - 1; i >= 0 && positions[i] >= 0; i--) {
        unmatched.remove(positions[i]);
      }
      merged.addAll(unmatched);
    }
    List<List<Seen>> types = new ArrayList<>();
    for (int i = 0; i < merged.size(); i++) {
      types.add(new ArrayList<>());
    }
    for (Seen struct : structs) {
      int[] positions = FieldMatching.match(merged, fields(struct));
      for (int i = 0; i < positions.length; i++) {
        if (positions[i] >= 0) {
          types.get(i).add(struct.part(fields(struct).get(positions[i]).type()));
        }
      }
    }
    for (int i = 0; i < merged.size(); i++) {
      String name = merged.get(i).name();
      merged.set(i, new Field(name, mergeTypes(prefix + name, types.get(i))));
    }
    return List.copyOf(merged);
  }

  private static DataType mergeTypes(String column, List<Seen> all) {
    DataType merged = common(column, all);
    List<Seen> typed = new ArrayList<>(all);
    typed.removeIf(seen -> seen.type().getClass() != merged.getClass());
    if (merged instanceof StructType) {
      List<Field> fields = mergeFields(column + ".", typed);
      // Objects that were empty throughout the samples may have any keys later.
      return fields.isEmpty() && typed.stream().allMatch(seen -> seen.typing() == Typing.JSON)
          ? new MapType(SimpleType.VARCHAR, SimpleType.VARCHAR)
          : new StructType(fields);
    }
    if (merged instanceof ListType) {
      return new ListType(mergeParts(column + "[]", typed, list -> ((ListType) list).element()));
    }
    if (merged instanceof MapType) {
      return new MapType(
          mergeParts(column + ".key", typed, map -> ((MapType) map).key()),
          mergeParts(column + ".value", typed, map -> ((MapType) map).value()));
    }
    return merged;
  }

  private static DataType common(String column, List<Seen> all) {
    DataType merged = SimpleType.NULL;
    for (int i = 0; i < all.size(); i++) {
      merged = widen(merged, all.get(i).type());
      if (merged == null) {
        int next = i;
        return compromise(all)
            .orElseThrow(() -> conflict(column, all.subList(0, next), all.get(next)));
      }
    }
    boolean isGuessed = all.stream().anyMatch(seen -> seen.typing() != Typing.STATED);
    return merged == SimpleType.NULL && isGuessed ? SimpleType.VARCHAR : merged;
  }

  /** A type to which the guesses can give way: the stated one, or the widest guess, or text. */
  private static Optional<DataType> compromise(List<Seen> all) {
    DataType stated = SimpleType.NULL;
    for (Seen seen : all) {
      if (stated != null && seen.typing() == Typing.STATED) {
        stated = widen(stated, seen.type());
      }
    }
    Stream<DataType> guesses =
        all.stream()
            .map(Seen::type)
            .distinct()
            .sorted(Comparator.comparingInt(SchemaMerger::generality).reversed());
    return Stream.of(Stream.ofNullable(stated), guesses, Stream.<DataType>of(SimpleType.VARCHAR))
        .flatMap(types -> types)
        .filter(type -> all.stream().allMatch(seen -> seen.fits(type)))
        .findFirst();
  }

  private static int generality(DataType type) {
    if (type instanceof TimestampType timestamp) {
      return timestamp.precision() + (timestamp.zoned() ? 1 : 0);
    }
    return Types.isFloating(type) ? 1 : 0;
  }

  private static DataType mergeParts(String name, List<Seen> wholes, UnaryOperator<DataType> part) {
    List<Seen> parts = new ArrayList<>();
    for (Seen whole : wholes) {
      parts.add(whole.part(part.apply(whole.type())));
    }
    return mergeTypes(name, parts);
  }

  /** Nested types of one kind pass, and their parts are merged afterwards. */
  private static @Nullable DataType widen(DataType left, DataType right) {
    return left.isNested() && left.getClass() == right.getClass()
        ? left
        : Widening.wider(left, right);
  }

  private static InlayException conflict(String column, List<Seen> earlier, Seen next) {
    Seen other =
        earlier.stream()
            .filter(seen -> widen(seen.type(), next.type()) == null)
            .findFirst()
            .or(() -> earlier.stream().filter(seen -> seen.type() != SimpleType.NULL).findFirst())
            .orElseThrow();
    return new InlayException(
        ErrorCode.TYPE_MISMATCH,
        "Column %s is %s in %s but %s in %s%s"
            .formatted(
                column,
                other.type(),
                other.place().apply(column),
                next.type(),
                next.place().apply(column),
                other.typing() == Typing.STATED || next.typing() == Typing.STATED
                    ? ""
                    : ". Name its type with the option types"));
  }

  private static List<Field> fields(Seen struct) {
    return ((StructType) struct.type()).fields();
  }
}
