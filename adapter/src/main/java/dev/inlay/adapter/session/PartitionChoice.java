package dev.inlay.adapter.session;

import dev.inlay.adapter.sys.Row;
import dev.inlay.adapter.sys.SystemSource;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.operator.Executor;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.lake.optimize.Optimizer;
import dev.inlay.planner.QueryPlan;
import dev.inlay.planner.dialect.Catalog;
import dev.inlay.planner.dialect.View;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.syntax.Command;
import dev.inlay.planner.dialect.syntax.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the WHERE of OPTIMIZE as a query of a table that has only the keys of each partition. */
final class PartitionChoice implements Optimizer.Choice {
  private final List<Row> partitions = new ArrayList<>();
  private final QueryContext context;
  private final Plan plan;

  /** Plans the condition at once, so that a mistake in it is reported before anything is read. */
  PartitionChoice(
      Command.Optimize optimize,
      List<Field> keys,
      Catalog catalog,
      Function<Statement, Environment> environments,
      QueryContext context) {
    List<String> name = optimize.table();
    this.context = context;
    String table = String.join(".", name);
    String rule = "The WHERE of OPTIMIZE may name only partition keys, and " + table;
    if (keys.isEmpty()) {
      throw new InlayException(ErrorCode.INVALID_QUERY, rule + " has none");
    }
    String from = name.stream().map(Session::quoted).collect(Collectors.joining("."));
    Statement query = Statement.parse("SELECT * FROM " + from + " WHERE " + optimize.condition());
    Environment environment = environments.apply(query);
    Catalog.Entry standIn =
        new Catalog.Entry(new SystemSource(keys, unused -> partitions).table(table), List.of());
    try {
      this.plan =
          QueryPlan.of(query, new Overlay(catalog, name, standIn), environment).bind(environment);
    } catch (InlayException e) {
      // A position would be one in a query that the user never wrote.
      String problem = e.getMessage().replaceFirst(" \\(line \\d+, column \\d+\\)", "");
      if (e.code() == ErrorCode.UNKNOWN_COLUMN) {
        String names = keys.stream().map(Field::name).collect(Collectors.joining(", "));
        problem = rule + " has " + names + ". " + problem;
      }
      throw new InlayException(e.code(), problem, e);
    }
  }

  @Override
  public Set<List<@Nullable Object>> among(Set<List<@Nullable Object>> all) {
    all.forEach(keys -> partitions.add(new Row(keys)));
    Set<List<@Nullable Object>> chosen = new HashSet<>();
    try (BatchReader result = Executor.run(plan, context)) {
      result.drain(batch -> collect(batch, chosen));
    }
    return chosen;
  }

  private static void collect(Batch batch, Set<List<@Nullable Object>> into) {
    for (int row = 0; row < batch.size(); row++) {
      List<@Nullable Object> keys = new ArrayList<>();
      for (int column = 0; column < batch.columns().size(); column++) {
        keys.add(batch.column(column).get(row));
      }
      into.add(keys);
    }
  }

  /** A catalog in which one name stands for another table. */
  private record Overlay(Catalog others, List<String> replaced, Entry standIn) implements Catalog {
    @Override
    public @Nullable Entry find(List<String> name) {
      return name.equals(replaced) ? standIn : others.find(name);
    }

    @Override
    public @Nullable View view(List<String> name) {
      return others.view(name);
    }

    @Override
    public Entry read(List<String> paths, @Nullable String format, Map<String, Object> options) {
      return others.read(paths, format, options);
    }

    @Override
    public List<String> names() {
      return others.names();
    }
  }
}
