package dev.inlay.adapter.session;

import dev.inlay.adapter.sys.Activity;
import dev.inlay.adapter.sys.Row;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.operator.Executor;
import dev.inlay.engine.operator.Explain;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.storage.Secrets;
import dev.inlay.planner.QueryPlan;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.syntax.Statement;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Plans a statement when its parameters' types are known, and starts its executions.
 *
 * @param schema the session's default when the statement was prepared
 * @param rowsWanted how many rows the caller reads at most
 */
record PreparedQuery(Session session, Statement statement, String schema, long rowsWanted)
    implements Query {
  private static final List<Field> EXPLAIN_COLUMNS = List.of(new Field("plan", SimpleType.VARCHAR));

  /** DuckDB's columns. A lake has no keys or defaults, so the last three are NULL. */
  private static final List<Field> DESCRIBE_COLUMNS =
      Stream.of("column_name", "column_type", "null", "key", "default", "extra")
          .map(name -> new Field(name, SimpleType.VARCHAR))
          .toList();

  @Override
  public int parameterCount() {
    return statement.parameterCount();
  }

  @Override
  public Query forFirstRows(long rows) {
    return statement.mode() == Statement.Mode.RUN
        ? new PreparedQuery(session, statement, schema, rows)
        : this;
  }

  @Override
  public List<Field> columns(List<Constant> parameters) {
    return columns(parameters, session.newContext());
  }

  /** The same, for a caller whose own context must stop and count what is read for them. */
  List<Field> columns(List<Constant> parameters, QueryContext context) {
    Environment environment = bind(parameters, context.cancellation());
    QueryPlan plan =
        Failures.translating(
            () -> session.plans().plan(statement, rowsWanted, environment, context));
    return switch (statement.mode()) {
      case RUN ->
          plan.columns().stream().map(column -> new Field(label(column), column.type())).toList();
      case EXPLAIN, ANALYZE -> EXPLAIN_COLUMNS;
      case DESCRIBE -> DESCRIBE_COLUMNS;
    };
  }

  @Override
  public Result execute(List<Constant> parameters, Cancellation cancellation, Counters counters) {
    Environment environment = bind(parameters, cancellation);
    QueryContext context = session.newContext(cancellation, counters);
    Activity activity = new Activity(statement.sql(), context.counters());
    try {
      return Failures.translating(
          () -> session.plans().withRetry(context, () -> start(environment, context, activity)));
    } catch (InlayException e) {
      session.noteFailure(e);
      activity.finish();
      session.lastQuery().record(activity);
      throw e;
    }
  }

  private Environment bind(List<Constant> parameters, Cancellation cancellation) {
    return session.newEnvironment(statement, parameters, schema, cancellation);
  }

  private Result start(Environment environment, QueryContext context, Activity activity) {
    QueryPlan planned = session.plans().plan(statement, rowsWanted, environment, context);
    if (!planned.reads(session.lastQuery().table())) {
      session.lastQuery().record(activity);
    }
    return planned.onFittingStack(() -> run(planned, environment, context, activity));
  }

  private Result run(
      QueryPlan planned, Environment environment, QueryContext context, Activity activity) {
    Plan plan = planned.bind(environment);
    context.cancellation().check();
    return switch (statement.mode()) {
      case RUN ->
          new RunningResult(
              columns(planned, plan),
              planned.isDeep()
                  ? new DeepReader(Executor.run(plan, context))
                  : Executor.run(plan, context),
              context,
              activity,
              session::noteFailure);
      case EXPLAIN -> lines(Explain.describe(plan), context, activity);
      case ANALYZE -> lines(Explain.analyze(plan, context), context, activity);
      case DESCRIBE ->
          RunningResult.of(DESCRIBE_COLUMNS, describe(columns(planned, plan)), context, activity);
    };
  }

  /** An unnamed column is labelled by its text, in which a literal may be a signed URL. */
  private static String label(Field column) {
    return column.name().contains("'") ? Secrets.hide(column.name()) : column.name();
  }

  static List<Field> columns(QueryPlan planned, Plan plan) {
    List<DataType> types = plan.types();
    return IntStream.range(0, types.size())
        .mapToObj(i -> new Field(label(planned.columns().get(i)), types.get(i)))
        .toList();
  }

  private static Result lines(List<String> lines, QueryContext context, Activity activity) {
    return RunningResult.of(
        EXPLAIN_COLUMNS,
        lines.stream().map(Secrets::hide).map(Row::of).toList(),
        context,
        activity);
  }

  private static List<Row> describe(List<Field> columns) {
    return columns.stream()
        .map(column -> Row.of(column.name(), column.type().toString(), "YES", null, null, null))
        .toList();
  }
}
