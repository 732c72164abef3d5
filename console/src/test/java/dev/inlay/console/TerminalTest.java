package dev.inlay.console;

import static dev.inlay.console.Outcome.EXAMPLE_LAKE;
import static dev.inlay.console.PseudoTerminal.CTRL_C;
import static dev.inlay.console.PseudoTerminal.CTRL_D;
import static dev.inlay.console.PseudoTerminal.UP;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The console as its user meets it. Most tests share one shell, as a JVM is slow to start. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class TerminalTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  /** It would set the window's title. JLine never sends such a thing. */
  private static final String TITLE = "\u001b]0;x\u0007";

  private static final String ENDLESS =
      "SELECT count(*) FROM customers, range(1000000) a(x), range(1000000) b(y) WHERE x + y + id < 0";

  @TempDir static Path home;

  private static Path lake;
  private static PseudoTerminal shell;

  @BeforeAll
  static void startShell() throws Exception {
    lake = Files.createDirectory(home.resolve("lake"));
    for (String table : List.of("customers", "odd" + TITLE)) {
      Files.copy(Path.of(EXAMPLE_LAKE, "customers.parquet"), lake.resolve(table + ".parquet"));
    }
    Files.writeString(lake.resolve("broken.parquet"), "not Parquet");
    Path mixed = Files.createDirectory(lake.resolve("mixed"));
    Files.copy(lake.resolve("customers.parquet"), mixed.resolve("part-0.parquet"));
    Files.writeString(mixed.resolve("part-1" + TITLE + ".parquet"), "not Parquet");
    shell = inlay("-o", "skip_corrupt_files=true", "-o", "threads=1");
    assertThat(shell.awaitPrompt()).startsWith("End a statement").hasLineCount(2);
  }

  @AfterAll
  static void leaveShell() throws Exception {
    try (PseudoTerminal leaving = shell) {
      assertThat(leaving.type(CTRL_D).awaitExit()).isZero();
      assertThat(leaving.transcript()).doesNotContain("\u001b]", "\u009b", "\tat ", "Exception");
    }
  }

  @Test
  void printsAsAScriptDoesWithTheTime() throws Exception {
    assertThat(
            shell.enter("SELECT name, tags, repeat('x', 200) AS wide FROM customers WHERE id > 2;"))
        .contains("千尋 | []   | " + "x".repeat(85) + "…\r\n", "Dara | NULL | x", "(2 rows)")
        .containsPattern("Time: \\d+\\.\\d{3} s");
  }

  @Test
  void aStatementEndsAtABareSemicolon() throws Exception {
    assertThat(shell.enter("SELECT 'a\\' AS a, -- it's;\r$$b';\r$$ /* ;\r*/ AS b\r; SELECT 6 * 7;"))
        .contains("a\\ | b';\\n", "42")
        .doesNotContain("Error");
  }

  @Test
  void completesTablesColumnsKeywordsAndFunctions() throws Exception {
    assertThat(
            shell.enter(
                "sele\tarray_leng\t[1, 2]) * 21 AS n FROM cust\t c WHERE c.addr\t.cit\t = '京都';"))
        .contains("42", "(1 row)");
  }

  @Test
  void completesANameWithControlCharactersInAFormThatRuns() throws Exception {
    assertThat(shell.enter("SELECT count(*) * 11 FROM od\t;"))
        .contains("U&\"odd\\001b]0;x\\0007\"", "44");
  }

  @Test
  void ctrlCCancelsTheStatementAndKeepsTheShell() throws Exception {
    shell.type(ENDLESS + "; SELECT 6 * 7;\r").await("Running for ");
    assertThat(shell.type(CTRL_C).awaitPrompt())
        .contains(" \rError: The statement was cancelled\r\n")
        .doesNotContain("(1 row)");
    shell.type("SELECT nonsense").await("nonsense");
    shell.type(CTRL_C).awaitPrompt();
    assertThat(shell.enter("SELECT 6 * 7;")).contains("42");
  }

  @Test
  void ctrlCEndsAScript() throws Exception {
    try (PseudoTerminal script = inlay("-o", "threads=1", "-e", ENDLESS + "; SELECT 1")) {
      script.await(" read");
      assertThat(script.type(CTRL_C).awaitExit()).isEqualTo(130);
      assertThat(script.transcript())
          .startsWith("\rRunning for ")
          .endsWith("\rError: The statement was cancelled\r\n")
          .doesNotContain("(1 row)");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "table",
        "csv",
        "raw-csv",
        "json",
        "vertical",
        "tsv",
        "xmlattr",
        "xmlelements",
        "ansiconsole"
      })
  void noFormatLetsAControlCharacterThrough(String format) throws Exception {
    shell.enter("!outputformat " + format);
    String rows = shell.enter("SELECT chr(27) || chr(10) || chr(155) AS U&\"a\\0007\";");
    String tables = shell.enter("!tables");
    shell.enter(".mode table");
    assertThat(rows).contains("\\u001b\\n\\u009b", "a\\u0007");
    assertThat(tables).contains("odd\\u001b]").doesNotContain(TITLE);
  }

  @Test
  void errorsAndWarningsAreShortAndEscaped() throws Exception {
    assertThat(shell.enter("SELECT CAST(chr(27) || ']' AS INTEGER);"))
        .contains("Error: ", "\\u001b]");
    assertThat(shell.enter("FROM mixed;"))
        .contains("(4 rows)", "Warning: ", "part-1\\u001b]0;x\\u0007");
    assertThat(shell.enter("!run nowhere.sql")).contains("Error: nowhere.sql");
  }

  @Test
  void commandsShareTheConnectionAndTheDialect() throws Exception {
    Path record = home.resolve("record.txt");
    Path script =
        Files.writeString(
            home.resolve("view.sql"), "CREATE VIEW v AS\nSELECT $$';\n$$ AS quoted;\n!columns v\n");
    shell.enter("!record " + record);
    assertThat(shell.enter("!run " + script)).containsPattern("\\| v +\\| quoted");
    shell.enter("!record");
    assertThat(record).content().contains("| quoted");
  }

  @Test
  void aPasteMayStartWithCommands() throws Exception {
    String paste = "\u001b[200~.mode json\r!brief\rSELECT 6 * 7\r\tAS n;\u001b[201~";
    String rows = shell.enter(paste);
    shell.enter(".mode table");
    assertThat(rows).contains("{\"n\":42}");
  }

  @Test
  void describesTheDriver() throws Exception {
    assertThat(shell.enter("!metadata getSchemaTerm"))
        .contains("schema\r\n")
        .doesNotContain("Error");
  }

  @Test
  void historySurvivesARestart() throws Exception {
    shell.enter("SELECT 'a\\' AS a,\r111 * 9;");
    try (PseudoTerminal next = inlay()) {
      next.awaitPrompt();
      assertThat(next.enter(UP)).contains("a\\ |     999");
      assertThat(next.type("exit\r").awaitExit()).isZero();
    }
    assertThat(Files.getPosixFilePermissions(home.resolve(".inlay_history")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aDumbTerminalGetsAShellWithoutAnEditor(@TempDir Path otherHome) throws Exception {
    try (PseudoTerminal dumb =
        new PseudoTerminal("dumb", otherHome, CLASS_PATH, Main.class, lake.toString())) {
      dumb.await("inlay> ");
      dumb.type("SELECT nonsense\r").await(".....> ");
      dumb.type(CTRL_C).await("inlay> ");
      assertThat(dumb.type("!tables\r").await("inlay> ")).contains("customers");
      assertThat(dumb.type(CTRL_D).awaitExit()).isZero();
      assertThat(dumb.transcript()).doesNotContain("\u001b", "Error");
    }
    assertThat(otherHome.resolve(".inlay_history"))
        .content()
        .contains("!tables")
        .doesNotContain("nonsense");
  }

  private static PseudoTerminal inlay(String... options) throws IOException {
    String[] arguments =
        Stream.concat(Stream.of(lake.toString()), Stream.of(options)).toArray(String[]::new);
    return new PseudoTerminal("xterm", home, CLASS_PATH, Main.class, arguments);
  }
}
