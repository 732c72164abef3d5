package dev.inlay.fuzz;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the targets and their regression inputs, from the module's folder. */
final class Targets {
  private static final Path SOURCES = Path.of("src/test/java");
  private static final Path REGRESSIONS = Path.of("src/test/regressions");
  private static final String SUFFIX = "Fuzzer.java";

  private Targets() {}

  static List<String> names() throws IOException {
    return List.copyOf(classesByName().keySet());
  }

  static Target create(String name) throws IOException, ReflectiveOperationException {
    return Class.forName(classesByName().get(name))
        .asSubclass(Target.class)
        .getConstructor()
        .newInstance();
  }

  /** The inputs that once broke a property. */
  static List<Path> regressions(String name) throws IOException {
    Path folder = REGRESSIONS.resolve(name);
    return Files.exists(folder) ? filesBelow(folder) : List.of();
  }

  private static Map<String, String> classesByName() throws IOException {
    Map<String, String> classes = new TreeMap<>();
    for (Path source : filesBelow(SOURCES)) {
      String file = source.getFileName().toString();
      if (file.endsWith(SUFFIX)) {
        classes.put(
            file.replace(SUFFIX, "").toLowerCase(Locale.ROOT),
            SOURCES
                .relativize(source)
                .toString()
                .replaceFirst("\\.java$", "")
                .replace(File.separatorChar, '.'));
      }
    }
    return classes;
  }

  private static List<Path> filesBelow(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
