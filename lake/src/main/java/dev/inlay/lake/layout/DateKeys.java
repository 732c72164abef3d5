package dev.inlay.lake.layout;

import java.util.List;

/** The columns that a FOR clause applies to, as positions among all of the table's columns. */
public sealed interface DateKeys {
  /** The columns, from the coarsest to the finest. */
  List<Integer> columns();

  /**
   * A DATE column.
   *
   * @param hour an INTEGER column that is NULL on days without hourly folders, or -1
   */
  record Date(int date, int hour) implements DateKeys {
    @Override
    public List<Integer> columns() {
      return hour < 0 ? List.of(date) : List.of(date, hour);
    }
  }

  /** Three integer columns. */
  record YearMonthDay(int year, int month, int day) implements DateKeys {
    @Override
    public List<Integer> columns() {
      return List.of(year, month, day);
    }
  }
}
