package dev.inlay.storagetests.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.storagetests.SampleLake;
import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built jars, in other JVMs. {@code -Dinlay.java.home} names another Java to run them. */
@Tag("slow")
class HadoopJarsIT {
  private static final String CONSOLE = "../console/target/inlay.jar";
  private static final String LOOKUP = "SELECT name FROM people WHERE id = 7777";

  @TempDir Path folder;

  @BeforeAll
  static void writeLake() throws IOException {
    Cluster.put("jars/people.parquet", SampleLake.people());
    Cluster.put("jars/secret.parquet", SampleLake.row(1));
    Cluster.files().setPermission(Cluster.path("jars/secret.parquet"), new FsPermission("600"));
  }

  @Test
  void theConsoleReadsANameServiceWhoseFirstNameNodeIsAbsent() throws Exception {
    try (Socket absent = Cluster.absentNameNode()) {
      configure("core-site.xml", Map.of("fs.defaultFS", "hdfs://lake"));
      configure(
          "hdfs-site.xml",
          Map.of(
              "dfs.nameservices", "lake",
              "dfs.ha.namenodes.lake", "a,b",
              "dfs.namenode.rpc-address.lake.a", "127.0.0.1:" + absent.getLocalPort(),
              "dfs.namenode.rpc-address.lake.b", Cluster.authority(),
              "dfs.client.failover.proxy.provider.lake",
                  "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider"));
      String script = "SELECT name, _file FROM people WHERE id = 7777; SELECT * FROM secret";

      List<String> printed =
          java(
              Map.of("HADOOP_CONF_DIR", folder.toString(), "HADOOP_USER_NAME", "guest"),
              List.of("-jar", CONSOLE, "hdfs:///jars", "--format", "csv", "-e", script));

      assertThat(printed)
          .hasSize(3)
          .startsWith("name,_file", "n7777,hdfs://lake/jars/people.parquet");
      assertThat(printed.get(2))
          .contains("No permission to read hdfs://lake/jars/secret.parquet", "user=guest");
    }
  }

  @Test
  void theDriverReadsWithTheSameJarsAndSettingsOnItsClassPath() throws Exception {
    configure("core-site.xml", Map.of("fs.defaultFS", "hdfs://" + Cluster.authority()));
    String classPath =
        String.join(
            File.pathSeparator,
            "../jdbc-driver/target/inlay-jdbc.jar",
            "../console/target/lib/*",
            folder.toString(),
            Path.of(Application.class.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString());

    // On an application's class path, only the application can turn off the warnings of Java 24.
    List<String> arguments =
        List.of(
            "--enable-native-access=ALL-UNNAMED",
            "-Dsun.misc.unsafe.memory.access=allow",
            "-cp",
            classPath,
            Application.class.getName(),
            "hdfs:///jars",
            LOOKUP);

    assertThat(java(Map.of(), arguments)).containsExactly("n7777");
  }

  @Test
  void aConsoleWithoutItsFolderSaysWhereItLooked() throws Exception {
    Path copy = Files.copy(Path.of(CONSOLE), folder.resolve("inlay.jar"));
    String location = "hdfs://" + Cluster.authority() + "/jars";

    assertThat(java(Map.of(), List.of("-jar", copy.toString(), location, "-e", LOOKUP)))
        .singleElement()
        .asString()
        .contains("no connector for hdfs:", folder.toRealPath().resolve("lib").toString());
  }

  private void configure(String file, Map<String, String> settings) throws IOException {
    StringBuilder xml = new StringBuilder("<configuration>");
    settings.forEach(
        (name, value) ->
            xml.append(
                "<property><name>%s</name><value>%s</value></property>".formatted(name, value)));
    Files.writeString(folder.resolve(file), xml + "</configuration>");
  }

  /** The lines of standard output and standard error. */
  private List<String> java(Map<String, String> environment, List<String> arguments)
      throws IOException, InterruptedException {
    String home = System.getProperty("inlay.java.home", System.getProperty("java.home"));
    List<String> command = new ArrayList<>(List.of(home + "/bin/java", "-XX:TieredStopAtLevel=1"));
    command.addAll(arguments);
    Path printed = folder.resolve("printed");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(printed.toFile());
    builder.environment().remove("HADOOP_CONF_DIR");
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroy();
    }
    return Files.readAllLines(printed);
  }
}
