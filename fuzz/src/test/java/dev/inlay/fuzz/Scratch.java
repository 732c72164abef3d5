package dev.inlay.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary folder, for the writers of seeds that need a disk. */
public final class Scratch {
  /** What is done in the folder. */
  public interface Work<T> {
    T in(Path folder) throws IOException;
  }

  private Scratch() {}

  public static <T> T use(Work<T> work) {
    try {
      Path folder = Files.createTempDirectory("inlay-seed");
      try {
        return work.in(folder);
      } finally {
        try (Stream<Path> paths = Files.walk(folder)) {
          for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(path);
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
