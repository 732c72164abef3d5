package dev.inlay.adapter.session;

import dev.inlay.adapter.sys.Activity;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.planner.dialect.syntax.Statement;
import java.util.List;

/** {@code REFRESH [table]}. Its result has no columns. */
record Refresh(Session session, Statement statement) implements Query {
  @Override
  public int parameterCount() {
    return 0;
  }

  @Override
  public List<Field> columns(List<DataType> parameterTypes) {
    return List.of();
  }

  @Override
  public Result execute(List<Constant> parameters, Cancellation cancellation) {
    QueryContext context = session.newContext(cancellation);
    Activity activity = new Activity(statement.sql(), context.counters());
    session.lastQuery().record(activity);
    try {
      return Failures.translating(() -> run(context, activity));
    } finally {
      activity.finish();
    }
  }

  private Result run(QueryContext context, Activity activity) {
    if (statement.refreshed().isEmpty()) {
      session.plans().refresh();
    } else {
      session.plans().refresh(statement.refreshed(), context);
    }
    return new RunningResult(List.of(), BatchReader.of(List.of()), context, activity);
  }
}
