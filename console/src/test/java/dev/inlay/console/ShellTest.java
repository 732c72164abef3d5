package dev.inlay.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.jline.utils.AttributedString;
import org.junit.jupiter.api.Test;

class ShellTest {
  @Test
  void showsASymbolForEachControlCharacter() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(bytes, true, StandardCharsets.UTF_8);
    Shell shell = new Shell();
    shell.output("\u001b[2J", false, out);
    shell.output(new AttributedString("\u0007\u009b"), false, out);
    assertThat(bytes.toString(StandardCharsets.UTF_8)).isEqualTo("␛[2J␇\uFFFD");
  }
}
