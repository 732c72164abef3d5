package dev.inlay.console.output;

import java.io.Writer;
import java.util.function.BooleanSupplier;

/** The values of {@code --format}. */
public enum Format {
  TABLE,
  CSV,
  JSON;

  /** Only CSV asks whether it writes to a terminal: the others always escape. */
  public Printer printer(Writer out, BooleanSupplier terminal) {
    return switch (this) {
      case TABLE -> new TablePrinter(out);
      case CSV -> new CsvPrinter(out, terminal.getAsBoolean());
      case JSON -> new JsonPrinter(out);
    };
  }
}
