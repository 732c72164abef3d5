package dev.inlay.adapter.session;

import dev.inlay.adapter.schema.TemporaryViews;
import dev.inlay.adapter.sys.Activity;
import dev.inlay.adapter.sys.Row;
import dev.inlay.adapter.sys.SystemTables;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.planner.dialect.syntax.Command;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link Command}. Only SHOW has a result with columns. */
record CommandQuery(Session session, String sql, Command command) implements Query {
  private static final List<Field> TABLE_NAMES = List.of(new Field("name", SimpleType.VARCHAR));

  private static final List<Field> SCHEMA_NAMES =
      List.of(new Field("schema_name", SimpleType.VARCHAR));

  @Override
  public int parameterCount() {
    return 0;
  }

  @Override
  public List<Field> columns(List<Constant> parameters) {
    if (command instanceof Command.ShowSchemas) {
      return SCHEMA_NAMES;
    }
    return command instanceof Command.ShowTables || command instanceof Command.ShowTablesIn
        ? TABLE_NAMES
        : List.of();
  }

  @Override
  public Result execute(List<Constant> parameters, Cancellation cancellation, Counters counters) {
    QueryContext context = session.newContext(cancellation, counters);
    Activity activity = new Activity(sql, context.counters());
    session.lastQuery().record(activity);
    try {
      return Failures.translating(
          () -> RunningResult.of(columns(List.of()), run(context), context, activity));
    } finally {
      activity.finish();
    }
  }

  private List<Row> run(QueryContext context) {
    if (command instanceof Command.Refresh refresh) {
      if (refresh.table().isEmpty()) {
        session.plans().refresh();
      } else {
        session.plans().refresh(refresh.table(), context);
      }
    } else if (command instanceof Command.CreateView create) {
      create(create, context);
    } else if (command instanceof Command.DropView drop) {
      drop(drop);
    } else if (command instanceof Command.ShowSchemas) {
      return session.catalog().names(context).stream().sorted().map(Row::of).toList();
    } else if (command instanceof Command.ShowTablesIn show) {
      return tablesIn(session.catalog().named(show.schema(), context), context);
    } else {
      return session.catalog().tables(table -> true, context).stream()
          .filter(table -> !SystemTables.NAMES.contains(table))
          .map(this::shortName)
          .sorted()
          .map(Row::of)
          .toList();
    }
    return List.of();
  }

  private List<Row> tablesIn(String schema, QueryContext context) {
    return session
        .catalog()
        .tables(table -> table.schema().equalsIgnoreCase(schema), context)
        .stream()
        .map(TableName::name)
        .sorted()
        .map(Row::of)
        .toList();
  }

  private String shortName(TableName table) {
    boolean bare =
        table.schema().equals(session.defaultSchema())
            || table.schema().equals(TemporaryViews.SCHEMA);
    return bare ? table.name() : table.schema() + "." + table.name();
  }

  /** The view is planned at once, so that a mistake in it is reported here and changes nothing. */
  private void create(Command.CreateView create, QueryContext context) {
    String name = TemporaryViews.nameOf(create.name());
    if (name == null) {
      throw new InlayException(
          ErrorCode.INVALID_QUERY,
          "A view lasts only as long as its connection, so it cannot be put in another schema than "
              + TemporaryViews.SCHEMA);
    }
    TemporaryViews.Definition earlier = session.views().find(name);
    if (earlier != null && create.ifExists() != Command.IfExists.REPLACE) {
      if (create.ifExists() == Command.IfExists.FAIL) {
        throw new InlayException(
            ErrorCode.INVALID_QUERY, "The view '" + earlier.name() + "' already exists");
      }
      return;
    }
    define(name, new TemporaryViews.Definition(name, create.sql(), session.defaultSchema()));
    try {
      session.columns(new TableName(TemporaryViews.SCHEMA, name), context);
    } catch (InlayException e) {
      define(name, earlier);
      throw e;
    }
  }

  private void drop(Command.DropView drop) {
    String name = TemporaryViews.nameOf(drop.name());
    if (name != null && session.views().find(name) != null) {
      define(name, null);
    } else if (!drop.onlyIfExists()) {
      String spelled = String.join(".", drop.name());
      List<String> known = session.views().names().stream().map(TableName::name).toList();
      throw new InlayException(
          ErrorCode.UNKNOWN_TABLE,
          "This connection has created no view '"
              + spelled
              + "'."
              + Suggestions.hint(spelled, known));
    }
  }

  private void define(String name, TemporaryViews.@Nullable Definition view) {
    session.views().set(name, view);
    session.plans().forget();
  }
}
