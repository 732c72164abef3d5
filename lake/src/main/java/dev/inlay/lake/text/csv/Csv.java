package dev.inlay.lake.text.csv;

import dev.inlay.lake.text.TextFormat;
import dev.inlay.lake.text.Unread;
import java.util.List;

/** The formats of files with separated values. */
public final class Csv {
  public static final TextFormat COMMAS = new TextFormat(List.of("csv"), new Unread("csv"), 0);
  public static final TextFormat TABS = new TextFormat(List.of("tsv"), new Unread("tsv"), 0);

  private Csv() {}
}
