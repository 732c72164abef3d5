package dev.inlay.adapter.session;

import dev.inlay.adapter.schema.Schemas;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.DataType;
import dev.inlay.planner.QueryPlan;
import dev.inlay.planner.dialect.Catalog;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.syntax.Statement;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Plans a session's statements, and keeps the latest plans for as long as the schemas hold. */
final class Plans {
  private static final int MAX_PLANS = 64;
  private static final int MAX_KEPT_LENGTH = 20_000;

  private final Schemas schemas;
  private final Map<String, Statement> parsed = latest();
  private volatile Map<Key, QueryPlan> kept = latest();

  private record Key(String shape, String schema, List<DataType> parameterTypes, long rowsWanted) {}

  Plans(Schemas schemas) {
    this.schemas = schemas;
  }

  /** Frameworks prepare the same text for each call, and parsing is much of a small query. */
  Statement parse(String sql, Cancellation cancellation) {
    Statement statement = parsed.get(sql);
    if (statement == null) {
      statement = Statement.parse(sql, cancellation);
      if (statement.command() == null && sql.length() <= MAX_KEPT_LENGTH) {
        parsed.put(sql, statement);
      }
    }
    return statement;
  }

  /** A name that is unknown may be new, so it renews the schemas and is tried once more. */
  QueryPlan plan(
      Statement statement, long rowsWanted, Environment environment, QueryContext context) {
    Key key =
        new Key(
            statement.shape(),
            environment.expressions().schema(),
            environment.parameters().stream().map(Constant::type).toList(),
            rowsWanted);
    QueryPlan plan = kept.get(key);
    if (plan != null && plan.suits(environment)) {
      return plan;
    }
    try {
      return planAfresh(key, statement, environment, context);
    } catch (InlayException e) {
      if (e.code() != ErrorCode.UNKNOWN_TABLE && e.code() != ErrorCode.UNKNOWN_COLUMN) {
        throw e;
      }
      refresh();
      return planAfresh(key, statement, environment, context);
    }
  }

  private QueryPlan planAfresh(
      Key key, Statement statement, Environment environment, QueryContext context) {
    // If the schemas are renewed meanwhile, the plan goes into a map that is no longer used.
    Map<Key, QueryPlan> plans = kept;
    QueryPlan plan =
        QueryPlan.of(
            statement, schemas.catalog(key.schema(), context), environment, key.rowsWanted());
    // Planning tolerates some errors, so one that was stopped may have ended in a poor plan.
    environment.checkCancelled();
    if (statement.shape().length() <= MAX_KEPT_LENGTH) {
      plans.put(key, plan);
    }
    return plan;
  }

  /** Does work that plans and reads, and once more if files have changed or misled it. */
  <T> T withRetry(QueryContext context, Supplier<T> work) {
    try {
      return work.get();
    } catch (InlayException e) {
      switch (e.code()) {
        case SCHEMA_CHANGED, FILE_CHANGED -> refresh();
        case MISLED -> context.memo().noteMisled();
        default -> throw e;
      }
      context.memo().clear();
      return work.get();
    }
  }

  /** Drops the kept plans, as a view that they may have read has changed. */
  void forget() {
    kept = latest();
  }

  void refresh() {
    schemas.refresh();
    forget();
  }

  /** Finds one table's schema again, and leaves the others as they are. */
  void refresh(List<String> table, QueryContext context) {
    try {
      schemas.refresh(table, context);
    } finally {
      forget();
    }
    Catalog catalog = schemas.catalog(schemas.defaultSchema(), context);
    if (catalog.view(table) != null) {
      refresh(); // It may read any table.
    } else if (catalog.find(table) == null) {
      String name = String.join(".", table);
      throw new InlayException(
          ErrorCode.UNKNOWN_TABLE,
          "Unknown table '" + name + "'." + Suggestions.hint(name, catalog.names()));
    }
  }

  private static <K, V> Map<K, V> latest() {
    return Collections.synchronizedMap(
        new LinkedHashMap<>(MAX_PLANS, 0.75f, true) {
          @Override
          protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
            return size() > MAX_PLANS;
          }
        });
  }
}
