package dev.inlay.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.adapter.model.ModelFuzzer;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.commit.CommitFuzzer;
import org.junit.jupiter.api.Test;

/** Inputs past the fuzzer's length, whose parts once multiplied each other's cost. */
class LargeInputsTest {
  @Test
  void aLongKeyOfAModelIsNotKeptForEachValueBelowIt() {
    String model = "{'" + "k".repeat(40_000) + "': [" + "0,".repeat(20_000) + "0]}";
    assertRefused(new ModelFuzzer(), model, "Unknown key");
  }

  @Test
  void aModelOfMillionsOfValuesIsRefused() {
    assertRefused(new ModelFuzzer(), "[" + "0,".repeat(4_000_000) + "0]", "allowed (1000000)");
  }

  @Test
  void aCommitWithAVeryDeepPathIsDamaged() {
    String commit =
        "inlay commit 1\ntime 1970-01-01T00:00:00Z\nwriter 0a\nadd %sb.parquet 1\nend\n"
            .formatted("a/".repeat(50_000));
    assertRefused(new CommitFuzzer(), commit, "is damaged");
  }

  private static void assertRefused(Target target, String input, String reason) {
    assertThatThrownBy(() -> target.read(input.getBytes(UTF_8)))
        .isInstanceOf(InlayException.class)
        .hasMessageContaining(reason);
  }
}
