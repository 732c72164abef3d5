package dev.inlay.connector.feather;

import dev.inlay.connector.feather.Layout.Decoder;
import dev.inlay.connector.feather.Layout.Kind;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Malformed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Decoders of structs, and of unions as structs. */
final class Structs {
  private Structs() {}

  static Decoder plain(OpenArray array) {
    List<OpenArray> fields = children(array, array::alignedChild);
    return (rows, nulls) -> {
      List<Vector> vectors = new ArrayList<>(fields.size());
      for (OpenArray field : fields) {
        vectors.add(field.read(rows));
      }
      return new StructVector(vectors, nulls, rows.length);
    };
  }

  /** A field for each member, all but one of them NULL. If that is NULL too, so is the struct. */
  static Decoder union(OpenArray array, int[] memberOfId) {
    boolean dense = array.layout().kind() == Kind.DENSE_UNION;
    List<OpenArray> members = children(array, array::child);
    return (rows, nulls) -> {
      int[] chosen = new int[rows.length];
      int[] positions = new int[rows.length];
      for (int i = 0; i < rows.length; i++) {
        chosen[i] = -1;
        if (rows[i] >= 0) {
          int id = (int) Integers.INT8.get(array.buffer(0), rows[i]);
          Malformed.require(id >= 0 && memberOfId[id] >= 0, "a union has no such member");
          chosen[i] = memberOfId[id];
          positions[i] = dense ? (int) Integers.INT32.get(array.buffer(1), rows[i]) : rows[i];
          Malformed.require(
              positions[i] >= 0 && positions[i] < members.get(chosen[i]).length(),
              "a union's value lies outside its member");
        }
      }
      List<Vector> fields = new ArrayList<>(members.size());
      for (OpenArray member : members) {
        int[] own = new int[rows.length];
        Arrays.setAll(own, i -> chosen[i] == fields.size() ? positions[i] : -1);
        fields.add(member.read(own));
      }
      boolean[] absent = new boolean[rows.length];
      for (int i = 0; i < rows.length; i++) {
        absent[i] = chosen[i] < 0 || fields.get(chosen[i]).isNull(i);
      }
      return new StructVector(fields, absent, rows.length);
    };
  }

  private static List<OpenArray> children(OpenArray array, IntFunction<OpenArray> open) {
    return IntStream.range(0, array.layout().children().size()).mapToObj(open).toList();
  }
}
