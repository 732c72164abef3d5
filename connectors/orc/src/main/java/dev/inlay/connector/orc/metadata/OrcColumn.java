package dev.inlay.connector.orc.metadata;

import dev.inlay.engine.type.DataType;
import java.util.List;
import org.apache.orc.OrcProto;

/**
 * A node of a file's tree of types. A union is a struct of its choices.
 *
 * @param id its place in the tree, where parents come before their children
 */
public record OrcColumn(
    int id, String name, OrcProto.Type.Kind kind, DataType type, List<OrcColumn> children) {
  public boolean isStruct() {
    return kind == OrcProto.Type.Kind.STRUCT;
  }

  /** The id that follows those of its descendants. */
  public int endId() {
    return children.isEmpty() ? id + 1 : children.get(children.size() - 1).endId();
  }
}
