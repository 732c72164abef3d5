package dev.inlay.engine.generator;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;

/**
 * The elements of lists, and the keys and values of maps. Several arguments are read side by side,
 * and the shorter ones end in NULLs.
 */
public final class Unnest implements Generator {
  private final List<DataType> arguments;
  private final List<DataType> types = new ArrayList<>();

  public Unnest(List<DataType> arguments) {
    this.arguments = arguments;
    for (DataType argument : arguments) {
      types.addAll(
          argument instanceof MapType map
              ? List.of(map.key(), map.value())
              : List.of(elementOf(argument)));
    }
  }

  /** The type of a list's elements. A bare NULL counts as a list. */
  public static DataType elementOf(DataType type) {
    if (type instanceof ListType list) {
      return list.element();
    }
    if (type != SimpleType.NULL) {
      throw new InlayException(
          ErrorCode.TYPE_MISMATCH, "UNNEST needs a list, or in FROM a map, not " + type);
    }
    return type;
  }

  @Override
  public String name() {
    return "unnest";
  }

  @Override
  public int arity() {
    return arguments.size();
  }

  @Override
  public List<DataType> types() {
    return types;
  }

  @Override
  public Sequences open(List<Vector> vectors) {
    List<ListVector> columns = new ArrayList<>();
    for (int i = 0; i < vectors.size(); i++) {
      Vector flat = vectors.get(i).flatten();
      if (!(flat instanceof ListVector lists)) {
        columns.add(new ListVector(new int[flat.size() + 1], flat, null, flat.size()));
      } else if (arguments.get(i) instanceof MapType) {
        for (Vector part : ((StructVector) lists.elements().flatten()).fields()) {
          columns.add(new ListVector(lists.offsets(), part, lists.nulls(), lists.size()));
        }
      } else {
        columns.add(lists);
      }
    }
    return new Elements(columns, types);
  }

  private record Elements(List<ListVector> columns, List<DataType> types) implements Sequences {
    @Override
    public long length(int row) {
      int longest = 0;
      for (int i = 0; i < columns.size(); i++) {
        longest = Math.max(longest, columns.get(i).length(row));
      }
      return longest;
    }

    @Override
    public List<Vector> read(int[] rows, long[] positions, int count) {
      List<Vector> vectors = new ArrayList<>();
      int[] elements = new int[count];
      for (ListVector lists : columns) {
        boolean complete = true;
        for (int i = 0; i < count; i++) {
          boolean present = positions[i] != NO_POSITION && positions[i] < lists.length(rows[i]);
          elements[i] = present ? lists.offsets()[rows[i]] + (int) positions[i] : -1;
          complete &= present;
        }
        vectors.add(
            complete
                ? lists.elements().take(elements, count)
                : padded(lists.elements(), elements, types.get(vectors.size())));
      }
      return vectors;
    }

    private static Vector padded(Vector source, int[] elements, DataType type) {
      VectorBuilder builder = VectorBuilder.of(type);
      for (int element : elements) {
        if (element < 0) {
          builder.appendNull();
        } else {
          builder.append(source, element);
        }
      }
      return builder.build();
    }
  }
}
