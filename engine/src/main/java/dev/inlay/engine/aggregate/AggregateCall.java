package dev.inlay.engine.aggregate;

import java.util.List;

/**
 * An aggregate function applied to columns of the input.
 *
 * @param filterColumn a boolean column that must be TRUE for a row to count, or {@link #NO_FILTER}
 */
public record AggregateCall(
    AggregateFunction function, List<Integer> arguments, boolean distinct, int filterColumn) {
  public static final int NO_FILTER = -1;

  /** The call in SQL, given the names of the input columns. */
  public String describe(List<String> columnNames) {
    String names =
        arguments.isEmpty()
            ? "*"
            : String.join(", ", arguments.stream().map(columnNames::get).toList());
    String call = function.name() + (distinct ? "(DISTINCT " : "(") + names + ")";
    return filterColumn == NO_FILTER
        ? call
        : call + " FILTER (WHERE " + columnNames.get(filterColumn) + ")";
  }
}
