package dev.inlay.lake.layout;

/** The columns that a FOR clause applies to, as positions among all of the table's columns. */
public sealed interface DateKeys {
  /**
   * A DATE column.
   *
   * @param hour an INTEGER column that is NULL on days without hourly folders, or -1
   */
  record Date(int date, int hour) implements DateKeys {}

  /** Three integer columns. */
  record YearMonthDay(int year, int month, int day) implements DateKeys {}
}
