package dev.inlay.lake.text.jsonl;

import dev.inlay.lake.text.TextFixture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Writes JSONL briefly. */
abstract class JsonlFixture extends TextFixture {
  JsonlFixture() {
    super(Jsonl.FORMAT);
  }

  /** Single quotes stand for double ones. */
  static String json(String... lines) {
    return String.join("\n", lines).replace('\'', '"') + "\n";
  }

  static String lines(int count, IntFunction<String> line) {
    return json(IntStream.range(0, count).mapToObj(line).toArray(String[]::new));
  }
}
