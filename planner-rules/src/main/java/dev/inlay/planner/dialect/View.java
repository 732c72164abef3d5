package dev.inlay.planner.dialect;

import dev.inlay.engine.error.InlayException;
import dev.inlay.planner.dialect.syntax.Statement;

/**
 * A query that stands in for its name. It is parsed where it is used, so a broken view fails only
 * the statements that mention it.
 *
 * @param name unique among the views of a catalog
 * @param scope where the names in the query are looked up
 * @param origin where the view was defined, to open its error messages
 */
public record View(String name, String sql, Catalog scope, String origin) {
  /** The query, with all of its literals in place. */
  public Statement parse() {
    return Statement.parseView(sql);
  }

  /** A failure of the query alone, whose lines and columns are the view's own. */
  InlayException blame(InlayException failure) {
    return new InlayException(
        failure.code(), origin + ": In view '" + name + "': " + failure.getMessage(), failure);
  }
}
