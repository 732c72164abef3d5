package dev.inlay.planner.dialect.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;

/** A quoted path in FROM, or a call of {@code read_parquet}. It has no operands. */
public final class PathsOperator extends SqlSpecialOperator {
  private final List<String> paths;

  PathsOperator(List<String> paths) {
    super("read_parquet", SqlKind.OTHER);
    this.paths = List.copyOf(paths);
  }

  public List<String> paths() {
    return paths;
  }

  /** The table's name when it has no alias: {@code orders} for {@code 'sub/orders.parquet'}. */
  public String defaultAlias() {
    String path = paths.get(0);
    String name = path.substring(path.lastIndexOf('/') + 1);
    int dot = name.indexOf('.');
    String stem = dot < 0 ? name : name.substring(0, dot);
    return stem.isEmpty() || paths.size() > 1 ? getName() : stem;
  }
}
