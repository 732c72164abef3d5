package dev.inlay.connector.spark;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/**
 * Submits an application to a cluster of two executors on this machine. As on a real one, Spark's
 * jars are the class path, and the built jar comes by {@code --jars}.
 */
final class Cluster {
  private static final Path TARGET = Path.of("target").toAbsolutePath();
  private static final Pattern NOT_SPARKS =
      Pattern.compile(
          ".*(inlay-[^/]*|slf4j-nop.*|parquet-format-structures.*|/software/amazon/.*|junit.*)");
  private static final Duration PATIENCE = Duration.ofMinutes(15);

  private Cluster() {}

  /** Gives the lines of the application's output. {@code home} is an empty folder. */
  static List<String> submit(
      Path home, List<String> jvmFlags, Class<?> main, List<String> arguments)
      throws IOException, InterruptedException {
    Path jars = install(home);
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(jvmFlags);
    command.addAll(
        List.of("-cp", jars + "/*" + File.pathSeparator + TARGET.resolve("test-classes")));
    command.addAll(
        List.of("org.apache.spark.deploy.SparkSubmit", "--master", "local-cluster[2,1,1024]"));
    command.addAll(
        List.of("--jars", TARGET.resolve("inlay-spark.jar").toString(), "--class", main.getName()));
    Stream.of(
            "spark.ui.enabled=false",
            "spark.log.level=WARN",
            "spark.driver.host=127.0.0.1",
            "spark.driver.bindAddress=127.0.0.1",
            "spark.scheduler.minRegisteredResourcesRatio=1",
            "spark.scheduler.maxRegisteredResourcesWaitingTime=300s",
            "spark.sql.adaptive.enabled=false",
            "spark.sql.shuffle.partitions=2",
            "spark.executor.extraJavaOptions=" + String.join(" ", jvmFlags))
        .forEach(setting -> command.addAll(List.of("--conf", setting)));
    command.add("spark-internal");
    command.addAll(arguments);

    Path output = home.resolve("output");
    Path log = home.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectOutput(output.toFile())
            .redirectError(log.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_HOSTNAME",
                "127.0.0.1",
                "JAVA_HOME",
                System.getProperty("java.home")));
    Process driver = builder.start();
    try {
      if (!driver.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS) || driver.exitValue() != 0) {
        throw new IOException("The application failed:\n" + Files.readString(log));
      }
      return Files.readAllLines(output);
    } finally {
      driver.descendants().forEach(ProcessHandle::destroyForcibly);
      driver.destroyForcibly();
      // JUnit would warn of each link that it finds in a temporary folder.
      try (DirectoryStream<Path> links = Files.newDirectoryStream(jars)) {
        for (Path link : links) {
          Files.delete(link);
        }
      }
    }
  }

  /** Lays out as much of a distribution as Spark needs to start its executors. */
  private static Path install(Path home) throws IOException {
    Path jars = Files.createDirectories(home.resolve("jars"));
    Files.createFile(home.resolve("RELEASE"));
    List<Path> libraries =
        new ArrayList<>(List.of(TARGET.resolve("dependency/parquet-format-structures.jar")));
    Pattern.compile(File.pathSeparator)
        .splitAsStream(Files.readString(TARGET.resolve("libraries.txt")).strip())
        .filter(path -> path.endsWith(".jar") && !NOT_SPARKS.matcher(path).matches())
        .forEach(path -> libraries.add(Path.of(path)));
    for (int i = 0; i < libraries.size(); i++) {
      Files.createSymbolicLink(
          jars.resolve(i + "-" + libraries.get(i).getFileName()), libraries.get(i));
    }
    return jars;
  }
}
