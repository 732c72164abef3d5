package dev.inlay.lake.text.value;

/**
 * Which way a column reads 1,234 or 03/04/2020. Each column has its own, so a British file has
 * American numbers and European dates.
 */
public enum Convention {
  /** A decimal point, or the month first. */
  AMERICAN('.', ','),
  /** A decimal comma, or the day first. */
  EUROPEAN(',', '.');

  final char point;
  final char thousands;

  Convention(char point, char thousands) {
    this.point = point;
    this.thousands = thousands;
  }
}
