package dev.inlay.console;

import static dev.inlay.console.Outcome.EXAMPLE_LAKE;
import static dev.inlay.console.Outcome.success;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InlayCommandTest {
  private static final String CONTROLS = "SELECT 'a\u001b[2J\n\u009b' AS \"b\u0007\"";

  private String input = "";
  private boolean outputIsTerminal;

  @Test
  void alignsATableByDisplayWidth() {
    assertThat(inlay("-e", "SELECT name, id * 50 AS n, tags FROM customers ORDER BY id"))
        .isEqualTo(
            success(
                """
            name   |   n | tags
            -------+-----+-------------------
            Ada    |  50 | ["retail","early"]
            Benoît | 100 | ["wholesale"]
            千尋   | 150 | []
            Dara   | 200 | NULL
            (4 rows)
            """));
  }

  @Test
  void repeatsTheHeaderWhenALaterPageIsWider() {
    String values = "(1), ".repeat(1000) + "(100)";
    assertThat(inlay("-e", "SELECT * FROM (VALUES " + values + ") AS t(n)"))
        .isEqualTo(success("n\n-\n" + "1\n".repeat(1000) + "  n\n---\n100\n(1001 rows)\n"));
  }

  @Test
  void aPageOfLongValuesEndsEarly() {
    String sql = "SELECT n, repeat('x', 2200000) AS x FROM (VALUES (1), (2), (100)) AS t(n)";
    assertThat(inlay("-e", sql).out().lines().map(line -> line.substring(0, 5)))
        .containsExactly("n | x", "--+--", "1 | x", "2 | x", "  n |", "----+", "100 |", "(3 ro");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "model="})
  void theLocationMayBeAModel(String prefix) {
    String model = prefix + "../model-examples/models/flat.json";
    assertThat(run(model, "--format", "csv", "-e", "SELECT count(*) AS n FROM bargains"))
        .isEqualTo(success("n\n2\n"));
  }

  @Test
  void aUrlReachesItsServerAsWrittenAndNoMessageShowsItsSecrets() throws IOException {
    List<String> asked = new CopyOnWriteArrayList<>();
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          asked.add(exchange.getRequestURI().toString());
          exchange.sendResponseHeaders(403, -1);
          exchange.close();
        });
    server.start();
    try {
      String target = "/a%2Fb//c.parquet?sig=hunter%2B&x=1";
      String url = "http://ann:hunter@127.0.0.1:" + server.getAddress().getPort() + target;

      assertThat(
              List.of(
                  run(url, "-e", "SELECT 1"), run("serve", url), inlay("-e", "FROM '" + url + "'")))
          .allSatisfy(
              outcome -> assertThat(outcome.err()).contains("403").doesNotContain("hunter"));
      assertThat(asked).containsExactly(target, target, target);
      assertThat(List.of(inlay(url), run("serve", ".", url), inlay("s3.secret_key=hunter")))
          .allSatisfy(
              outcome -> assertThat(outcome.err()).contains("***").doesNotContain("hunter"));
    } finally {
      server.stop(0);
    }
  }

  @Test
  void sqllinesMessagesHideSecretsAndItsRowsStayWhole() {
    String link = "http://127.0.0.1/page?id=7";
    input =
        "!connect jdbc:inlay:%s;s3.secret_key=hunter\n!list\n!reconnect\n!outputformat vertical\nSELECT '%s' AS link;\n"
            .formatted(Outcome.EXAMPLE_LAKE, link);

    Outcome outcome = inlay();

    assertThat(outcome.out() + outcome.err())
        .contains("s3.secret_key=***", link)
        .doesNotContain("hunter");
  }

  @Test
  void csvKeepsNullApartFromEmptyText() {
    assertThat(
            inlay(
                "--format",
                "csv",
                "-e",
                "SELECT NULL AS a, '' AS b, 'x,\"y\"' AS \"c,d\", 'l\nm' AS e"))
        .isEqualTo(success("a,b,\"c,d\",e\n,\"\",\"x,\"\"y\"\"\",\"l\nm\"\n"));
  }

  @Test
  void csvKeepsAFormulaAsText() {
    String sql =
        "SELECT '=1+1' AS \"@a\", ' +A1' AS b, '-2+3' AS c, '-2.5' AS d, -2 AS e, INTERVAL '-1' DAY AS f, 'a=b' AS g";
    assertThat(inlay("--format", "csv", "-e", sql))
        .isEqualTo(success("'@a,b,c,d,e,f,g\n'=1+1,' +A1,'-2+3,-2.5,-2,-1 day,a=b\n"));
    assertThat(inlay("--format", "csv", "-e", "SELECT chr(9) || 'x' AS a"))
        .isEqualTo(success("a\n'\tx\n"));
    assertThat(inlay("-e", "!set outputformat tsv\nSELECT '=1+1' AS a").out()).contains("'=1+1");
  }

  @Test
  void aScriptMayHoldCommands() {
    String script =
        "CREATE VIEW v AS SELECT 1 AS a;\n-- it's\n.mode csv\nFROM v;\n!columns v\n!quit\nFROM nowhere";
    Outcome outcome = inlay("-e", script);
    assertThat(outcome.out()).startsWith("a\n1\nTABLE_CAT,").contains(",v,a,");
    assertThat(outcome).isEqualTo(success(outcome.out()));
  }

  @Test
  void aFailedCommandEndsAScript() {
    assertThat(inlay("-e", ".5\nSELECT 1")).isEqualTo(new Outcome(1, "", "Unknown command: 5\n"));
  }

  @Test
  void rawCsvChangesNoValue() {
    assertThat(inlay("--format", "raw-csv", "-e", "SELECT '=1+1' AS \"@a\", '+44 20' AS b"))
        .isEqualTo(success("@a,b\n=1+1,+44 20\n"));
  }

  @Test
  void aTableKeepsNullApartFromItsSpelling() {
    assertThat(inlay("-e", "SELECT NULL AS a, 'NULL' AS b, '✅🙂' AS c, 1 AS d").out())
        .startsWith("a    | b      | c    | d\n")
        .contains("NULL | \"NULL\" | ✅🙂 | 1\n");
  }

  @Test
  void fitsATableToATerminalButNeverCutsANumberOrAnOnlyColumn() {
    String wide =
        "SELECT repeat('千', 40) AS a, 1234567890123456789012345 AS b, 'x' AS c, repeat('y', 30) AS d";
    assertThat(inlay("-e", wide).out()).contains("千".repeat(40), "y".repeat(30));
    outputIsTerminal = true;
    assertThat(inlay("-e", wide).out())
        .isEqualTo(
            """
            a                            |                         b | c | …
            -----------------------------+---------------------------+---+--
            千千千千千千千千千千千千千…  | 1234567890123456789012345 | x | …
            (1 row, 3 of 4 columns shown)
            """);
    assertThat(inlay("-e", "SELECT repeat('y', 99) AS a").out()).contains("y".repeat(99));
  }

  @Test
  void jsonIsValidForEveryValue() {
    String sql =
        "SELECT id, id > 1 AS id, CAST('NaN' AS DOUBLE) AS x, '\\\"' AS t, address FROM customers WHERE id > 2;"
            + "SELECT id FROM customers WHERE id > 9";
    assertThat(inlay("--format", "json", "-e", sql))
        .isEqualTo(
            success(
                """
            [
            {"id":3,"id_1":true,"x":"NaN","t":"\\\\\\"","address":{"city":"京都","country":"JP"}},
            {"id":4,"id_1":true,"x":"NaN","t":"\\\\\\"","address":null}
            ]
            []
            """));
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "csv", "json"})
  void controlCharactersNeverReachATerminal(String format) {
    outputIsTerminal = true;
    assertThat(inlay("--format", format, "-e", CONTROLS).out())
        .contains("a\\u001b[2J\\n\\u009b", "b\\u0007");
  }

  @Test
  void controlCharactersAreEscapedInErrorsButExactInACsvFile() {
    assertThat(inlay("-e", "SELECT CAST('\u001b[2J' AS INTEGER)").err()).contains("\\u001b[2J");
    assertThat(inlay("--format", "csv", "-e", CONTROLS).out())
        .isEqualTo("b\u0007\n\"a\u001b[2J\n\u009b\"\n");
  }

  @Test
  void aScriptStopsAtItsFirstFailure(@TempDir Path folder) throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("script.sql"), "SELECT 1 AS a;\n\nSELECT * FROM nothing;\nSELECT 2;");
    Outcome outcome = inlay("--format", "csv", "-f", script.toString());
    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.out()).isEqualTo("a\n1\n");
    assertThat(outcome.err()).startsWith("Error in the statement at line 3: ").contains("nothing");
  }

  @Test
  void readsStandardInputWithOptions() {
    input = "SELECT level FROM logs FOR YESTERDAY ORDER BY level";
    assertThat(inlay("--format=CSV", "--read-only", "-o", "today=2024-03-06", "-o", "threads=1"))
        .isEqualTo(success("level\nERROR\nINFO\n"));
  }

  @Test
  void writesUnlessReadOnlyAndCountsTheRowsBesideTheResults(@TempDir Path lake) {
    String script = "COPY (FROM range(2)) TO 't'; SELECT count(*) AS n FROM t";
    assertThat(run(lake.toString(), "--read-only", "-e", script).toString()).contains("write=true");
    assertThat(run(lake.toString(), "--format", "csv", "-e", script))
        .isEqualTo(new Outcome(0, "n\n2\n", "2 rows written\n"));
  }

  @Test
  void aLocationMayHoldASemicolon(@TempDir Path folder) throws IOException {
    Path lake = Files.createDirectory(folder.resolve("a;b c"));
    Files.copy(Path.of(EXAMPLE_LAKE, "customers.parquet"), lake.resolve("t.parquet"));
    assertThat(run(lake.toString(), "--format", "csv", "-e", "SELECT count(*) AS n FROM t"))
        .isEqualTo(success("n\n4\n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--format xml",
        "-e x -f y",
        "-f missing.sql",
        "-f .",
        "-o threads",
        "-o thread=1",
        "--loud"
      })
  void wrongUsageExitsWithTwo(String arguments) {
    Outcome outcome = inlay(arguments.split(" "));
    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains("inlay --help");
  }

  @Test
  void needsALocationThatExistsUnlessAskedForHelp() {
    assertThat(run().exitCode()).isEqualTo(2);
    assertThat(run("nowhere", "-e", "SELECT 1").exitCode()).isOne();
    assertThat(run("--help").exitCode()).isZero();
    assertThat(run("--help").out()).contains("Examples:");
  }

  @Test
  void tellsItsVersion() {
    assertThat(run("--version").exitCode()).isZero();
    assertThat(run("--version").out()).matches("Inlay \\d+\\.\\d+\\.\\S+\\R");
  }

  private Outcome inlay(String... arguments) {
    return run(Stream.concat(Stream.of(EXAMPLE_LAKE), Stream.of(arguments)).toArray(String[]::new));
  }

  private Outcome run(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    InputStream in = new ByteArrayInputStream(input.getBytes(UTF_8));
    int exitCode =
        InlayCommand.run(
            arguments,
            new Streams(in, out, err, descriptor -> descriptor == 1 && outputIsTerminal, () -> 64));
    return new Outcome(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }
}
