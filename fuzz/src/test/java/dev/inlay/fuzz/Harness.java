package dev.inlay.fuzz;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Jazzer's entry points, and the property that all targets share. */
public final class Harness {
  private static Target fuzzed;

  private Harness() {}

  /** Jazzer calls this before it reads the corpus. */
  public static void fuzzerInitialize() throws IOException, ReflectiveOperationException {
    String name = System.getProperty("inlay.target");
    Path corpus = Path.of(System.getProperty("inlay.corpus"));
    fuzzed = Targets.create(name);
    List<byte[]> inputs = new ArrayList<>(fuzzed.seeds());
    for (Path regression : Targets.regressions(name)) {
      inputs.add(Files.readAllBytes(regression));
    }
    for (int i = 0; i < inputs.size(); i++) {
      Files.write(corpus.resolve("seed-" + i), inputs.get(i));
    }
  }

  public static void fuzzerTestOneInput(byte[] input) {
    check(fuzzed, input);
  }

  /** An input is read, or refused with an error that is written for a user and names its place. */
  static void check(Target target, byte[] input) {
    try {
      target.read(input);
    } catch (InlayException e) {
      if (e.code() == ErrorCode.INTERNAL
          || !Pattern.compile(target.place()).matcher(e.getMessage()).find()) {
        throw new AssertionError("The error is internal, or does not name its place", e);
      }
    }
  }
}
