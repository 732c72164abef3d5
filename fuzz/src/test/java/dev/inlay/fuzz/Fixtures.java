package dev.inlay.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files that other writers made for a connector's tests. */
public final class Fixtures {
  private Fixtures() {}

  public static List<byte[]> of(String connector, String... names) {
    Path folder = Path.of("../connectors", connector, "src/test/resources/fixtures");
    List<byte[]> files = new ArrayList<>();
    try {
      for (String name : names) {
        files.add(Files.readAllBytes(folder.resolve(name)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }
}
