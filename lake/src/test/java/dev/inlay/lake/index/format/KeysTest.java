package dev.inlay.lake.index.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.testkit.Draws;
import dev.inlay.lake.testkit.Leaf;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keys order as their values do, and a set's ranges hold the keys of just its values. */
class KeysTest {
  private final Random random = new Random(9);

  @ParameterizedTest
  @CsvSource({
    "0, 80",
    "-1, 7f",
    "1, 8101",
    "255, 81ff",
    "256, 820100",
    "-2, 7efe",
    "-256, 7e00",
    "-257, 7dfeff",
    "9223372036854775807, 887fffffffffffffff",
    "9223372036854775808, 888000000000000000",
    "18446744073709551616, 89010000000000000000",
    "-9223372036854775809, 777fffffffffffffff"
  })
  void aWholeNumberHasOneKeyHoweverItIsHeld(BigInteger number, String key) {
    assertThat(Keys.of(number)).asHexString().isEqualToIgnoringCase(key);
    assertThat(Keys.of(Values.exact(number))).asHexString().isEqualToIgnoringCase(key);
  }

  @Test
  void everyScalarType() {
    for (Leaf leaf : Leaf.ALL) {
      List<Object> values = Stream.generate(() -> leaf.draw(random)).limit(25).toList();
      check(values);
      Vector flat = Vector.of(leaf.type(), values).flatten();
      ByteSink key = new ByteSink();
      for (int row = 0; row < values.size(); row++) {
        Keys.encode(flat, row, key);
        assertThat(key.toArray()).isEqualTo(Keys.of(values.get(row)));
      }
    }
  }

  @Test
  void theEdgesOfFloatingPoint() {
    double otherNan = Double.longBitsToDouble(-1);
    check(
        List.of(
            0.0,
            -0.0,
            Double.NaN,
            otherNan,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            Double.MIN_VALUE,
            -Double.MIN_VALUE,
            Double.MAX_VALUE,
            -1.0));
  }

  @Test
  void emptyTextAndTextAroundTheLongestKey() {
    List<Object> values = new ArrayList<>();
    for (int length : List.of(0, 1021, 1022, 1023, 1024, 3000)) {
      Stream.of("", "\0", "a", "z")
          .forEach(end -> values.add(Bytes.utf8("m".repeat(length) + end)));
    }
    check(values);
    assertThat(Keys.of(values.get(values.size() - 1))).hasSize(Keys.MAX_BYTES);
  }

  @Test
  void numbersAroundTheLongestKey() {
    List<Object> values = new ArrayList<>();
    for (int bits : List.of(63, 64, 1007, 1008, 1009, 2000)) {
      BigInteger power = BigInteger.TWO.pow(bits);
      Stream.of(power, power.subtract(BigInteger.ONE), power.negate(), power.not())
          .forEach(number -> values.add(Values.exact(number)));
    }
    check(values);
  }

  private void check(List<Object> values) {
    for (Object left : values) {
      for (Object right : values) {
        int order = Integer.signum(Arrays.compareUnsigned(Keys.of(left), Keys.of(right)));
        if (order != 0 || !Keys.isShared(Keys.of(left))) {
          assertThat(order).isEqualTo(Integer.signum(Values.compare(left, right)));
        }
      }
    }
    for (int round = 0; round < values.size(); round++) {
      ValueSet set = someOf(values, random);
      List<KeyRange> ranges = KeyRange.covering(set);
      assertThat(holding(ranges, Keys.NULL)).isEqualTo(set.hasNull() ? 1 : 0);
      for (Object value : values) {
        long least = set.contains(value) ? 1 : 0;
        assertThat(holding(ranges, Keys.of(value)))
            .as("%s in %s", value, set)
            .isBetween(least, Keys.isShared(Keys.of(value)) ? 1 : least);
      }
    }
  }

  /** Points and ranges between some of these values, or all but those. */
  static ValueSet someOf(List<Object> values, Random random) {
    List<Range> ranges = new ArrayList<>();
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      Object low = Draws.oneOf(values, random);
      ranges.add(
          random.nextBoolean()
              ? Range.point(low)
              : new Range(
                  low, random.nextBoolean(), Draws.oneOf(values, random), random.nextBoolean()));
    }
    ValueSet set = ValueSet.of(ranges, false);
    return (random.nextInt(4) == 0 ? set.complement() : set).withNull(random.nextInt(4) == 0);
  }

  private static long holding(List<KeyRange> ranges, byte[] key) {
    return ranges.stream()
        .filter(range -> Arrays.compareUnsigned(range.from(), key) <= 0)
        .filter(range -> range.to() == null || Arrays.compareUnsigned(key, range.to()) < 0)
        .count();
  }
}
