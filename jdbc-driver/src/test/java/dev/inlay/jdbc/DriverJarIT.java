package dev.inlay.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, alone on the class path of another JVM. */
class DriverJarIT extends LakeFixture {
  private static final Path JAR = Path.of("target/inlay-jdbc.jar");

  @Test
  void isSmallAndUnsigned() throws IOException {
    assertThat(Files.size(JAR)).isLessThanOrEqualTo(60_000_000);
    try (JarFile jar = new JarFile(JAR.toFile())) {
      assertThat(jar.stream().map(JarEntry::getName))
          .noneMatch(name -> name.matches("META-INF/[^/]+\\.(SF|RSA|DSA|EC)|org/apache/hadoop/.*"));
    }
  }

  @Test
  void answersSilentlyRegistersOneDriverAndLetsTheJvmExit(@TempDir Path folder) throws Exception {
    Path program =
        Files.writeString(
            folder.resolve("Program.java"),
            """
            import java.sql.*;

            class Program {
              public static void main(String[] arguments) throws SQLException {
                Statement statement = DriverManager.getConnection(arguments[0]).createStatement();
                ResultSet rows = statement.executeQuery("SELECT sum(id) FROM numbers WHERE id < 5");
                rows.next();
                System.out.println(rows.getLong(1));
                DriverManager.drivers().forEach(found -> System.out.println(found.getClass().getName()));
              }
            }
            """);
    Path output = folder.resolve("output");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(java, "-cp", JAR.toString(), program.toString(), "jdbc:inlay:" + lake)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroy();
    }
    // From Java 24 on, the JVM itself warns of native libraries.
    assertThat(Files.readAllLines(output))
        .filteredOn(
            line ->
                Runtime.version().feature() < 24
                    || !(line.isEmpty() || line.startsWith("WARNING: ")))
        .containsExactly("10", Driver.class.getName());
  }
}
