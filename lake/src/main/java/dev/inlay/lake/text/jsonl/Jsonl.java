package dev.inlay.lake.text.jsonl;

import dev.inlay.lake.text.TextFormat;
import java.util.List;

/** The format of files with a JSON object on each line. */
public final class Jsonl {
  public static final TextFormat FORMAT =
      new TextFormat(List.of("jsonl", "ndjson"), new JsonSniffer(JsonOptions.DEFAULTS), 0);

  private Jsonl() {}
}
