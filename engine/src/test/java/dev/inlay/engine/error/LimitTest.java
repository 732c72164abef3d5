package dev.inlay.engine.error;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class LimitTest {
  @Test
  void theManualListsEachLimitWithItsNumber() throws IOException {
    String page = Files.readString(Path.of("../docs/limits.md"));
    for (Limit limit : Limit.values()) {
      assertThat(page)
          .contains(String.format(Locale.ROOT, "| `%s` | %,d", limit.title(), limit.most()));
    }
  }
}
