package dev.inlay.engine.error;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SuggestionsTest {
  private static final List<String> NAMES = List.of("id", "Region", "regions", "customer_name");

  @Test
  void offersTheNearestNameInItsOwnSpelling() {
    assertThat(Suggestions.hint("REGOIN", NAMES)).isEqualTo(" Did you mean 'Region'?");
    assertThat(Suggestions.hint("custname", NAMES)).isEmpty();
    assertThat(Suggestions.hint("xy", NAMES)).isEmpty();
  }
}
