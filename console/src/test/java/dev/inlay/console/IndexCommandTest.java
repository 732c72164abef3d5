package dev.inlay.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexCommandTest {
  @TempDir Path lake;

  @Test
  void namesStayNames() {
    run(lake.toString(), "-e", "COPY (SELECT 1 AS \"a); b\", 2 AS \"c.d\") TO 't'");
    assertThat(run("index", lake.toString(), "t", "a); b", "\"c.d\"", "--format", "csv"))
        .isEqualTo(Outcome.success("files_built,files_renewed,files_unchanged\n1,0,0\n"));
    assertThat(run("index", lake.toString(), "t", "missing").exitCode()).isEqualTo(1);
    assertThat(run("index", lake.toString(), "t").exitCode()).isEqualTo(2);
  }

  private static Outcome run(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode =
        InlayCommand.run(
            arguments, new Streams(InputStream.nullInputStream(), out, err, descriptor -> false));
    return new Outcome(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }
}
