package dev.inlay.connector.orc;

import dev.inlay.connector.orc.metadata.OrcColumn;
import dev.inlay.lake.format.FileColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The part of a file's tree that one column of a scan needs.
 *
 * @param structs those on the way, of which only the NULLs are read
 * @param target what is read whole
 * @param inside the fields to follow from there, where the target is a union
 */
record Projection(List<OrcColumn> structs, OrcColumn target, List<Integer> inside) {
  static Projection of(OrcColumn root, FileColumn column) {
    // A root that is no struct is the file's one column.
    List<Integer> path = column.path().subList(root.isStruct() ? 0 : 1, column.path().size());
    List<OrcColumn> structs = new ArrayList<>();
    OrcColumn target = root;
    while (structs.size() < path.size() && target.isStruct()) {
      structs.add(target);
      target = target.children().get(path.get(structs.size() - 1));
    }
    return new Projection(structs, target, path.subList(structs.size(), path.size()));
  }

  /** The ids of the columns whose streams are read. */
  IntStream ids() {
    return IntStream.concat(
        structs.stream().mapToInt(OrcColumn::id), IntStream.range(target.id(), target.endId()));
  }

  /** The name of the file's column that it lies in. */
  String name() {
    return (structs.size() > 1 ? structs.get(1) : target).name();
  }
}
