package dev.inlay.jdbc.startup;

import dev.inlay.lake.zstd.Nesting;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The last step of the build: does to the driver's jar what Maven's shading cannot. */
final class DriverJar {
  private DriverJar() {}

  /** Takes the jar, which it changes in place, and the lake and statements of a rehearsal. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path file = Path.of(arguments[0]);
    Nesting.nest(file);
    List<String> firstClasses = Rehearsal.run(file.toString(), arguments[1], arguments[2]);
    try (FileSystem jar = FileSystems.newFileSystem(file, Map.of("noCompression", "true"))) {
      Files.writeString(jar.getPath(Preloader.LIST), String.join("\n", firstClasses));
      for (String name : firstClasses) {
        storeUncompressed(jar.getPath(name.replace('.', '/') + ".class"));
      }
    }
  }

  private static void storeUncompressed(Path entry) throws IOException {
    if (Files.exists(entry)) {
      byte[] bytes = Files.readAllBytes(entry);
      Files.delete(entry); // An entry that is overwritten keeps its compression.
      Files.write(entry, bytes);
    }
  }
}
