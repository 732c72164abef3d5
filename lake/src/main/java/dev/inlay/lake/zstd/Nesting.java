package dev.inlay.lake.zstd;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A step of the build: puts zstd-jni where {@link NestedLoader} looks in a shaded jar. */
public final class Nesting {
  private static final List<String> SHADED_ROOTS = List.of("dev", "META-INF");

  private Nesting() {}

  public static void main(String[] arguments) throws IOException {
    nest(Path.of(arguments[0]));
  }

  /** Changes the jar in place. Anything else that shading left behind is an error. */
  public static void nest(Path file) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(file)) {
      nest(jar);
    }
  }

  private static void nest(FileSystem jar) throws IOException {
    List<Path> unshaded;
    try (Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      unshaded =
          entries
              .filter(entry -> entry.getNameCount() > 0)
              .filter(entry -> !SHADED_ROOTS.contains(entry.getName(0).toString()))
              .sorted(Comparator.reverseOrder()) // A folder comes after its files.
              .toList();
    }
    for (Path entry : unshaded) {
      String name = entry.toString().substring(1);
      if (Files.isDirectory(entry)) {
        Files.delete(entry);
      } else if (name.replace('/', '.').startsWith(NativeZstd.PACKAGE)
          || name.contains("/libzstd-jni-")) {
        Path nested = jar.getPath(NativeZstd.FOLDER, name);
        Files.createDirectories(nested.getParent());
        Files.move(entry, nested);
      } else {
        throw new IOException(name + " must be relocated or left out, in the jar's pom.xml");
      }
    }
  }
}
