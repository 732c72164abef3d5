package dev.inlay.jdbc.support;

import dev.inlay.engine.type.Formulas;
import java.nio.charset.StandardCharsets;

/** Lets the console guard its CSV by the rule that COPY follows. */
public final class SpreadsheetText {
  private SpreadsheetText() {}

  /** The text, after an apostrophe if a spreadsheet would run it as a formula. */
  public static String of(String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    return Formulas.isFormula(utf8, 0, utf8.length) ? Formulas.GUARD + text : text;
  }
}
