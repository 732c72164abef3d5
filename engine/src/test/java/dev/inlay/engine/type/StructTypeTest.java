package dev.inlay.engine.type;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StructTypeTest {
  @Test
  void findsTheFirstExactSpellingAndThenAnyCase() {
    assertThat(struct("A", "a", "a").indexOf("a")).isEqualTo(1);
    assertThat(struct("x", "Ab", "aB").indexOf("ab")).isEqualTo(1);
    assertThat(struct("x").indexOf("a")).isEqualTo(-1);
  }

  @Test
  void pairsFieldsByNameOnlyIfNoneIsLost() {
    assertThat(positions(struct("a", "b"), struct("B", "A"))).containsExactly(1, 0);
    assertThat(positions(struct("a", "b"), struct("b", "c"))).containsExactly(0, 1);
    assertThat(positions(struct("a", "b"), struct("a", "A"))).containsExactly(0, 1);
    assertThat(positions(struct("a", "a"), struct("a", "a"))).containsExactly(0, 1);
  }

  private static List<Integer> positions(StructType source, StructType target) {
    return IntStream.range(0, target.fields().size())
        .mapToObj(field -> source.positionOf(target, field))
        .toList();
  }

  private static StructType struct(String... names) {
    return new StructType(
        Stream.of(names).map(name -> new Field(name, SimpleType.INTEGER)).toList());
  }
}
