package dev.inlay.lake.text.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import java.util.Set;

/**
 * How separated values are spelled.
 *
 * @param quote and {@code escape} are ASCII
 * @param alwaysQuoted the positions of the columns whose values are quoted even without need
 * @param guardsFormulas whether text that a spreadsheet would run gets an apostrophe before it
 */
public record CsvStyle(
    boolean header,
    String delimiter,
    char quote,
    char escape,
    String nullText,
    String lineEnd,
    Set<Integer> alwaysQuoted,
    boolean guardsFormulas) {
  /** Fails if a reader could not tell the parts of a line apart. */
  public CsvStyle {
    String marks = "\r\n" + quote + escape;
    if (delimiter.isEmpty() || sharesAny(delimiter, marks)) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "The option DELIMITER cannot be empty, or hold a line's end, the QUOTE or the ESCAPE");
    }
    if (sharesAny(nullText, "\r\n" + quote + delimiter)) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "The option NULL cannot hold a line's end, the QUOTE or the DELIMITER");
    }
  }

  private static boolean sharesAny(String text, String characters) {
    return text.chars().anyMatch(each -> characters.indexOf(each) >= 0);
  }
}
