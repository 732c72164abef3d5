package dev.inlay.benchmarks.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Folders of data files. */
public final class Folders {
  private Folders() {}

  /** The Parquet files at or below a path. */
  public static List<Path> parquetFiles(Path path) throws IOException {
    return files(path).stream().filter(file -> file.toString().endsWith(".parquet")).toList();
  }

  /** The files of any kind at or below a path. */
  public static List<Path> files(Path path) throws IOException {
    try (Stream<Path> paths = Files.walk(path)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }

  public static long bytes(Path path) throws IOException {
    return files(path).stream().mapToLong(file -> file.toFile().length()).sum();
  }

  /** The file or folder of a table. */
  public static Path table(Path lake, String name) throws IOException {
    return Objects.requireNonNull(tables(lake).get(name), name);
  }

  /** What a file of a lake is called in a bucket. */
  public static String key(Path lake, Path file) {
    return lake.relativize(file).toString().replace('\\', '/');
  }

  /** The file or folder of each table in a lake, by the table's name. */
  static Map<String, Path> tables(Path lake) throws IOException {
    Map<String, Path> tables = new TreeMap<>();
    try (Stream<Path> entries = Files.list(lake)) {
      entries.forEach(
          entry -> tables.put(entry.getFileName().toString().replace(".parquet", ""), entry));
    }
    tables.keySet().removeIf(name -> !name.matches("[a-z]\\w*"));
    return tables;
  }

  public static void delete(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
