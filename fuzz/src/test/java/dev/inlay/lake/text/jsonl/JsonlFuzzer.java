package dev.inlay.lake.text.jsonl;

import dev.inlay.fuzz.Tables;
import dev.inlay.fuzz.Target;
import java.util.List;

/** A JSONL file, whose types are guessed and whose values are read and searched. */
public final class JsonlFuzzer implements Target {
  private static final String FILE = "fuzzed.jsonl";

  @Override
  public List<byte[]> seeds() {
    return Target.utf8(
        "{\"id\":1,\"name\":\"a\"}\n{\"name\":\"é\\n\\ud83d\\ude00\",\"ID\":-2.5e3}\n",
        "\uFEFF{ \"s\": {\"l\": [1, null], \"e\": {}}, \"b\": true }\r\n\r\n{\"s\": null}",
        "{\"d\":\"2020-03-04\",\"t\":\"10:11:12.5\",\"z\":\"2020-03-04T10:11:12+01:00\"}\n",
        "{\"big\":123456789012345678901,\"x\":NaN,\"l\":[{\"a\":[]}]}\n{\"x\":-Infinity}\n");
  }

  @Override
  public String place() {
    return FILE;
  }

  @Override
  public void read(byte[] input) {
    Tables.query(FILE, input);
  }
}
