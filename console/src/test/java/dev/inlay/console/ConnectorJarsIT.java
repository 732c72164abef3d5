package dev.inlay.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The built jars of the formats, beside the driver's jar and in the console's {@code lib/}. */
class ConnectorJarsIT {
  private static final List<String> FORMATS = List.of("orc", "avro", "feather", "delta", "iceberg");
  private static final Path DRIVER = Path.of("../jdbc-driver/target/inlay-jdbc.jar");

  /** A table for each format, with the same row in a file for each of several codecs. */
  private static final String LAKE = "src/test/resources/formats";

  private static final String QUERY =
      FORMATS.stream()
          .map(format -> "SELECT id, word FROM in_" + format)
          .collect(
              Collectors.joining(
                  " UNION ALL ",
                  "SELECT count(*) AS n FROM (",
                  ") WHERE id = 7 AND word = repeat('ab', 200)"));

  private static final int FILES = 14;

  @Test
  void theDriverAloneNamesTheJarToAdd() throws Exception {
    try (URLClassLoader tool = loader(List.of(DRIVER));
        Connection connection = connect(tool);
        Statement statement = connection.createStatement()) {
      for (String format : FORMATS) {
        assertThatThrownBy(() -> statement.executeQuery("SELECT * FROM in_" + format))
            .isInstanceOf(SQLException.class)
            .hasMessageContaining(jar(format).getFileName().toString());
      }
    }
  }

  @Test
  void thoseJarsAreAllThatTheDriverNeeds() throws Exception {
    List<Path> jars = new ArrayList<>(List.of(DRIVER));
    FORMATS.forEach(format -> jars.add(jar(format)));
    try (URLClassLoader tool = loader(jars);
        Connection connection = connect(tool);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(QUERY)) {
      assertThat(rows.next()).isTrue();
      assertThat(rows.getInt(1)).isEqualTo(FILES);
    }
  }

  @Test
  void theConsoleFindsThemAndPrintsNoWarning() throws Exception {
    List<String> command = new ArrayList<>(QuickJava.COMMAND);
    command.addAll(List.of("-jar", "target/inlay.jar", LAKE, "--format", "csv", "-e", QUERY));
    Process console = new ProcessBuilder(command).redirectErrorStream(true).start();
    assertThat(new String(console.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactly("n", String.valueOf(FILES));
    assertThat(console.waitFor()).isZero();
  }

  /** So no jar can lean on another, or clash with an application's libraries. */
  @ParameterizedTest
  @FieldSource("FORMATS")
  void eachRenamesAndListsItsLibraries(String format) throws IOException {
    try (ZipFile jar = new ZipFile(jar(format).toFile())) {
      ZipEntry notices = jar.getEntry("META-INF/THIRD-PARTY.txt");
      List<String> folders = new ArrayList<>(List.of("dev/inlay/connector/" + format + "/"));
      new String(jar.getInputStream(notices).readAllBytes(), UTF_8)
          .lines()
          .filter(line -> line.matches("\\S+/  .*"))
          .map(line -> "dev/inlay/shaded/" + format + "/" + line.substring(0, line.indexOf(' ')))
          .forEach(folders::add);
      List<String> names = jar.stream().map(ZipEntry::getName).toList();
      assertThat(names)
          .filteredOn(name -> name.endsWith(".class"))
          .filteredOn(name -> folders.stream().noneMatch(name::startsWith))
          .isEmpty();
      assertThat(names).anyMatch(name -> name.startsWith("META-INF/LICENSE"));
    }
  }

  private static Path jar(String format) {
    return Path.of("target/lib/inlay-" + format + ".jar");
  }

  /** As a BI tool loads a driver: from the files that the user chose, and nothing else. */
  private static URLClassLoader loader(List<Path> jars) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      urls.add(jar.toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
  }

  private static Connection connect(ClassLoader tool) throws Exception {
    return tool.loadClass("dev.inlay.jdbc.Driver")
        .asSubclass(Driver.class)
        .getConstructor()
        .newInstance()
        .connect("jdbc:inlay:" + LAKE, new Properties());
  }
}
