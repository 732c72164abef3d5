package dev.inlay.adapter.sys;

import dev.inlay.engine.aggregate.builtin.Aggregates;
import dev.inlay.engine.function.Functions;
import dev.inlay.engine.function.kernel.ScalarFunction;
import dev.inlay.engine.window.WindowFunction;
import dev.inlay.planner.dialect.operator.Lambda;
import dev.inlay.planner.dialect.syntax.InspectionOperator;
import dev.inlay.planner.dialect.syntax.PathsOperator;
import dev.inlay.planner.rel.Generate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * A function as tools list it: once for each name, however many types it takes.
 *
 * @param givesRows whether it can stand in FROM
 */
public record ListedFunction(String name, String remarks, boolean givesRows) {

  /** In order of name. Operators are left out. */
  public static List<ListedFunction> all() {
    Map<String, ListedFunction> byName = new TreeMap<>();
    // Some give rows in FROM and a list elsewhere. They come first, and so are listed as the
    // former.
    for (Generate.Kind generator : Generate.Kind.values()) {
      add(byName, generator.name().toLowerCase(Locale.ROOT), "Gives rows in FROM.", true);
    }
    for (String name : PathsOperator.FUNCTIONS.keySet()) {
      add(byName, name, "Reads files, folders and patterns as a table.", true);
    }
    for (String name : InspectionOperator.NAMES) {
      add(byName, name, "Describes the Parquet files of a path or a table.", true);
    }
    for (String name : InspectionOperator.HISTORY) {
      add(byName, name, "Lists the versions of an Iceberg or Delta table.", true);
    }
    for (ScalarFunction function : Functions.all()) {
      String remarks = function.parameters() + ": " + function.description().replace("`", "");
      function.names().forEach(name -> add(byName, name, name + remarks, false));
    }
    for (String name : Lambda.names()) {
      add(byName, name, "Applies a lambda to each element of a list.", false);
    }
    for (String name : Aggregates.names()) {
      add(byName, name, "An aggregate function.", false);
    }
    for (WindowFunction function : WindowFunction.values()) {
      add(byName, function.sqlName(), "A window function.", false);
    }
    return List.copyOf(byName.values());
  }

  private static void add(
      Map<String, ListedFunction> byName, String name, String remarks, boolean givesRows) {
    if (Character.isLetter(name.charAt(0))) {
      byName.putIfAbsent(name, new ListedFunction(name, remarks, givesRows));
    }
  }
}
