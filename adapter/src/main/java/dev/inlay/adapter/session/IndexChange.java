package dev.inlay.adapter.session;

import dev.inlay.adapter.sys.Row;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.catalog.TableIndexes;
import dev.inlay.lake.index.build.Indexer;
import dev.inlay.lake.scan.TableSource;
import dev.inlay.planner.dialect.Catalog;
import dev.inlay.planner.dialect.syntax.Command;
import dev.inlay.planner.dialect.syntax.PathsOperator;
import java.util.Collections;
import java.util.List;

/** What CREATE INDEX and DROP INDEX do, and the row of counts that each returns. */
record IndexChange(
    Session session, String schema, List<Constant> parameters, QueryContext context) {

  Row create(Command.CreateIndex create) {
    List<Indexer.Outcome> outcomes = indexes(create.target()).create(create.target().columns());
    return Row.of(
        count(outcomes, Indexer.Outcome.BUILT),
        count(outcomes, Indexer.Outcome.RENEWED),
        count(outcomes, Indexer.Outcome.UNCHANGED));
  }

  Row drop(Command.DropIndex drop) {
    List<Indexer.Outcome> outcomes =
        indexes(drop.target()).drop(drop.target().columns(), drop.onlyIfExists());
    return Row.of(
        count(outcomes, Indexer.Outcome.REMOVED) + count(outcomes, Indexer.Outcome.RENEWED),
        count(outcomes, Indexer.Outcome.UNCHANGED));
  }

  /** A listing that metadata_ttl has kept would miss files. */
  private TableIndexes indexes(Command.IndexedColumns target) {
    session.plans().refresh();
    return session.plans().withRetry(context, () -> new TableIndexes(table(target), context));
  }

  private TableSource table(Command.IndexedColumns target) {
    Catalog catalog = session.catalog().catalog(schema, context);
    PathsOperator paths = target.paths();
    Catalog.Entry entry =
        paths != null
            ? catalog.read(paths.paths(parameters), paths.format(), paths.options())
            : catalog.view(target.table()) == null ? catalog.find(target.table()) : null;
    if (entry != null && entry.table().source() instanceof TableSource table) {
      return table;
    }
    // This says why the name has no files, unless the table has only just appeared.
    session.catalog().place(target.table(), schema, context);
    throw new InlayException(
        ErrorCode.FILE_CHANGED,
        "'" + String.join(".", target.table()) + "' changed as it was read");
  }

  private static long count(List<Indexer.Outcome> outcomes, Indexer.Outcome wanted) {
    return Collections.frequency(outcomes, wanted);
  }
}
