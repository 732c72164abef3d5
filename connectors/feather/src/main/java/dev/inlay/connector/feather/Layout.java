package dev.inlay.connector.feather;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.format.FileColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one field of the schema lies in a batch, and what it becomes. Immutable.
 *
 * @param coding null unless its values are positions in a dictionary
 */
record Layout(
    DataType type,
    Kind kind,
    Slot slot,
    List<Layout> children,
    Opener opener,
    @Nullable Coding coding) {

  /** Arrow's physical layouts. The validity bitmap counts among the buffers. */
  enum Kind {
    NULL(0),
    FIXED(2),
    VARIABLE(3),
    VIEW(2),
    LIST(2),
    LIST_VIEW(3),
    FIXED_LIST(1),
    STRUCT(1),
    SPARSE_UNION(1),
    DENSE_UNION(2),
    RUNS(0);

    final int buffers;

    Kind(int buffers) {
      this.buffers = buffers;
    }

    boolean isUnion() {
      return this == SPARSE_UNION || this == DENSE_UNION;
    }
  }

  /** Makes the decoder of an array's values. */
  interface Opener {
    Decoder open(OpenArray array);
  }

  /** Decodes some rows of an array, in any order. */
  interface Decoder {
    /** A row is negative, and flagged in {@code nulls}, if it or its parent is NULL. */
    Vector decode(int[] rows, boolean @Nullable [] nulls);
  }

  /** A dictionary, whose batches have {@code values} as their one column. */
  record Coding(long id, Layout values, Slot end) {}

  /** The layout of a field inside this one. Of a plain struct, no other field is read. */
  Layout field(List<Integer> path) {
    if (path.isEmpty()) {
      return this;
    }
    int first = path.get(0);
    List<Integer> rest = path.subList(1, path.size());
    if (kind == Kind.STRUCT) {
      Layout inner = children.get(first).field(rest);
      Opener only =
          array -> {
            OpenArray field = array.alignedChild(0);
            return (rows, nulls) -> field.read(rows);
          };
      return new Layout(inner.type, kind, slot, List.of(inner), only, null);
    }
    Opener picking =
        array -> {
          Decoder whole = opener.open(array);
          return (rows, nulls) -> {
            Vector vector = whole.decode(rows, nulls);
            for (int field : path) {
              vector = ((StructVector) vector.flatten()).fields().get(field);
            }
            return vector;
          };
        };
    DataType inner = new FileColumn(path).type(((StructType) type).fields());
    return new Layout(inner, kind, slot, children, picking, coding);
  }

  /** This, and all below it in the same batch. */
  List<Layout> arrays() {
    List<Layout> all = new ArrayList<>(List.of(this));
    for (int i = 0; i < all.size(); i++) {
      all.addAll(all.get(i).children);
    }
    return all;
  }
}
