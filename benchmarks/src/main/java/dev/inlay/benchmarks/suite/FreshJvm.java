package dev.inlay.benchmarks.suite;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs a probe in a new JVM that has only the probe and one jar on its class path. */
final class FreshJvm {
  static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  private final List<String> command = new ArrayList<>();

  FreshJvm(Class<?> probe, Path jar, Path emptyFolder, String... flags) throws IOException {
    String name = probe.getName().replace('.', '/') + ".class";
    Path copy = emptyFolder.resolve(name);
    Files.createDirectories(copy.getParent());
    try (InputStream bytes = requireNonNull(probe.getResourceAsStream("/" + name))) {
      Files.copy(bytes, copy);
    }
    command.add(JAVA.toString());
    command.addAll(List.of(flags));
    command.addAll(List.of("-cp", emptyFolder + File.pathSeparator + jar, probe.getName()));
  }

  /** Waits for the JVM to exit, and returns what it printed. */
  String run(String... arguments) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(command.stream(), Stream.of(arguments)).toList());
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(String.join(" ", builder.command()) + " failed");
    }
    return printed.strip();
  }
}
