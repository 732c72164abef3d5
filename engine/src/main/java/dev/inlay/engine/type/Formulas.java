package dev.inlay.engine.type;

import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Tells the text that a spreadsheet would run, on opening a file of separated values. */
public final class Formulas {
  /** What a spreadsheet takes as a sign that the rest of the cell is text. */
  public static final char GUARD = '\'';

  /** East Asian spreadsheets take these forms too. Each starts with the byte EF. */
  private static final String FULL_WIDTH_STARTS = "＝＋－＠";

  private static final Pattern SIGNED_NUMBER =
      Pattern.compile("[+-]([0-9]++(\\.[0-9]*+)?([eE][+-]?[0-9]++)?)?");

  private Formulas() {}

  /** A formula runs even in quotes or after blanks. A number or a lone sign is none. */
  public static boolean isFormula(byte[] utf8, int from, int to) {
    for (int at = from; at < to; at++) {
      int first = utf8[at] & 0xFF;
      if (first > ' ' || first == '\t' || first == '\r') {
        return switch (first) {
          case '=', '@', '\t', '\r' -> true;
          case '+', '-' -> !SIGNED_NUMBER.matcher(text(utf8, from, to)).matches();
          case 0xEF ->
              FULL_WIDTH_STARTS.indexOf(text(utf8, at, Math.min(to, at + 3)).charAt(0)) >= 0;
          default -> false;
        };
      }
    }
    return false;
  }

  private static String text(byte[] utf8, int from, int to) {
    return new String(utf8, from, to - from, StandardCharsets.UTF_8);
  }
}
