package dev.inlay.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;

/** A parser and its properties. A public class {@code NameFuzzer} is the target {@code name}. */
public interface Target {
  /** Sound inputs for the fuzzer to start from. */
  List<byte[]> seeds();

  /** A pattern that the message of every refusal holds, such as the file's name. */
  String place();

  /** Parses an input and checks the result. It may refuse it with an {@link InlayException}. */
  void read(byte[] input);

  static List<byte[]> utf8(String... texts) {
    return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
  }
}
