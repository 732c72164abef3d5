package dev.inlay.lake.text.csv;

import dev.inlay.lake.text.TextFormat;
import java.util.List;

/** The formats of files with separated values. They differ in the separator that is tried first. */
public final class Csv {
  public static final TextFormat COMMAS = format("csv", ',');
  public static final TextFormat TABS = format("tsv", '\t');

  private Csv() {}

  private static TextFormat format(String extension, char usual) {
    return new TextFormat(List.of(extension), new CsvSniffer(usual, CsvOptions.NONE), 0);
  }
}
