package dev.inlay.lake.parquet.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.vector.BytesVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** It needs a heap of 2 GB. */
@EnabledIfSystemProperty(named = "inlay.large", matches = "true")
class LongValueTest {
  @Test
  void aPageMayBeLongerThanAnyOfItsValuesMay() {
    int most = (int) Limit.VALUE_SIZE.most();
    byte[] page = new byte[most + 1];
    BytesVector two = new BytesVector(page, new int[] {0, 1}, new int[] {1, most + 1}, null, 2);
    BytesVector one = new BytesVector(page, new int[] {0}, new int[] {most + 1}, null, 1);
    assertThat(Vectors.withinLimit(two) == two).isTrue();
    assertThatThrownBy(() -> Vectors.withinLimit(one)).hasMessageContaining("limit value_size");
  }
}
