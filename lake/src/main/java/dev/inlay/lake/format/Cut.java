package dev.inlay.lake.format;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.schema.FieldMatching;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/**
 * The parts of a nested column that are to be read. A list's one part is its element, and a map's
 * is its entry.
 *
 * @param positions of the parts that are kept, rising. With none, everything is
 * @param inner how each of those is cut in turn
 */
public record Cut(List<Integer> positions, List<Cut> inner) {
  public static final Cut NONE = new Cut(List.of(), List.of());

  /**
   * Leaves out the fields that the wanted type lacks. One stays, to tell which structs are NULL.
   */
  public static Cut of(DataType wanted, DataType stored) {
    if (!wanted.isNested() || !stored.isNested()) {
      return NONE;
    }
    List<Field> wantedParts = parts(wanted);
    List<Field> storedParts = parts(stored);
    int[] positions = FieldMatching.match(wantedParts, storedParts);
    TreeMap<Integer, Cut> kept = new TreeMap<>();
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] >= 0) {
        kept.put(positions[i], of(wantedParts.get(i).type(), storedParts.get(positions[i]).type()));
      }
    }
    if (kept.isEmpty() && !storedParts.isEmpty()) {
      kept.put(0, NONE);
    }
    return new Cut(List.copyOf(kept.keySet()), List.copyOf(kept.values()));
  }

  public boolean keepsAll() {
    return positions.isEmpty();
  }

  /** The type of what is left. */
  public DataType apply(DataType stored) {
    if (keepsAll()) {
      return stored;
    }
    List<Field> parts = parts(stored);
    List<Field> kept = new ArrayList<>();
    for (int i = 0; i < positions.size(); i++) {
      Field part = parts.get(positions.get(i));
      kept.add(new Field(part.name(), inner.get(i).apply(part.type())));
    }
    if (stored instanceof MapType) {
      List<Field> entry = parts(kept.get(0).type());
      return new MapType(entry.get(0).type(), entry.get(1).type());
    }
    return stored instanceof ListType ? new ListType(kept.get(0).type()) : new StructType(kept);
  }

  private static List<Field> parts(DataType nested) {
    if (nested instanceof StructType struct) {
      return struct.fields();
    }
    return List.of(
        new Field("", nested instanceof MapType map ? map.entry() : ((ListType) nested).element()));
  }
}
