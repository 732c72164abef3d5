package dev.inlay.lake.text.csv;

import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.Types;
import dev.inlay.lake.text.value.Convention;
import dev.inlay.lake.text.value.Guess;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** That a column has a value with a meaning under only one convention. */
record Evidence(String column, boolean ofDates, int separator, Convention convention)
    implements Serializable {
  static List<Evidence> in(Guesses seen, List<Field> columns, int separator) {
    List<Evidence> found = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      Guess guess = seen.columns().get(column);
      Convention shown = guess.shown();
      if (shown != null && !guess.isText()) {
        found.add(new Evidence(columns.get(column).name(), guess.hasDates(), separator, shown));
      }
    }
    return List.copyOf(found);
  }

  /**
   * Any date speaks for all. A number speaks only for its own column, in files with its separator,
   * since programs choose the separator to suit the decimal mark.
   */
  boolean bearsOn(Field field, int itsSeparator) {
    return ofDates
        ? Types.isDateOrTimestamp(field.type())
        : Types.isNumber(field.type())
            && separator == itsSeparator
            && column.equalsIgnoreCase(field.name());
  }
}
