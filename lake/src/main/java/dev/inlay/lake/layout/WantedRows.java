package dev.inlay.lake.layout;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.source.ScanColumn;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a scan asks of a table's rows. No row outside the condition is wanted.
 *
 * @param columns those that the condition names by position. One whose path starts beyond the
 *     table's own columns is hidden, and nothing is known of it
 * @param test whether a row is wanted whose columns each lie in some set. It also tries the
 *     expressions that no condition can state, where their columns have one value
 */
public record WantedRows(
    List<ScanColumn> columns, Condition condition, Predicate<Function<ScanColumn, ValueSet>> test) {
  public static final WantedRows ALL = new WantedRows(List.of(), Condition.always(), known -> true);
}
