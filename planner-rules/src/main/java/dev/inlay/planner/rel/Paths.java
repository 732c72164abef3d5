package dev.inlay.planner.rel;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/**
 * Gathers the paths that expressions read, each once, and rewrites the expressions to read a row of
 * just those. A path is a column, or a field reached from one through structs.
 */
public final class Paths extends RexShuttle {
  private final Map<RexNode, Integer> positions = new LinkedHashMap<>();

  public static boolean isPath(RexNode node) {
    return node instanceof RexInputRef
        || (node instanceof RexFieldAccess access && isPath(access.getReferenceExpr()));
  }

  /** The position of a path in the new row, which gains it if need be. */
  public int positionOf(RexNode path) {
    return positions.computeIfAbsent(path, added -> positions.size());
  }

  /** The new row, in order of first use. */
  public List<RexNode> gathered() {
    return List.copyOf(positions.keySet());
  }

  /** Whether the new row has all of the old one's columns, whole, so that nothing is saved. */
  public boolean coverAll(int columnCount) {
    return positions.keySet().stream().filter(RexInputRef.class::isInstance).count() == columnCount;
  }

  @Override
  public RexNode visitInputRef(RexInputRef column) {
    return new RexInputRef(positionOf(column), column.getType());
  }

  @Override
  public RexNode visitFieldAccess(RexFieldAccess access) {
    return isPath(access)
        ? new RexInputRef(positionOf(access), access.getType())
        : super.visitFieldAccess(access);
  }
}
