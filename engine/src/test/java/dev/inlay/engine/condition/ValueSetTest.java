package dev.inlay.engine.condition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Vector;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks the set algebra and the matchers against membership, value by value. */
class ValueSetTest {
  /** Bounds are even, so the odd probes stand for the values between them. */
  private static final List<Long> PROBES =
      Stream.concat(LongStream.rangeClosed(-1, 21).boxed(), Stream.of((Long) null)).toList();

  private final Random random = new Random(11);

  @Test
  void algebraAgreesWithMembership() {
    for (int round = 0; round < 2000; round++) {
      List<Range> leftRanges = randomRanges();
      ValueSet left = ValueSet.of(leftRanges, random.nextBoolean());
      ValueSet right = ValueSet.of(randomRanges(), random.nextBoolean());
      for (Long value : PROBES) {
        boolean inLeft =
            value == null
                ? left.hasNull()
                : leftRanges.stream().anyMatch(range -> holds(range, value));
        assertThat(left.contains(value)).isEqualTo(inLeft);
        assertThat(left.complement().contains(value)).isEqualTo(!inLeft);
        assertThat(left.union(right).contains(value)).isEqualTo(inLeft || right.contains(value));
        assertThat(left.intersect(right).contains(value))
            .isEqualTo(inLeft && right.contains(value));
      }
    }
  }

  @Test
  void verdictSaysExactlyWhatFollows() {
    for (int round = 0; round < 2000; round++) {
      ValueSet wanted = ValueSet.of(randomRanges(), random.nextBoolean());
      ValueSet possible = ValueSet.of(randomRanges(), random.nextBoolean());
      List<Long> values = PROBES.stream().filter(possible::contains).toList();
      Verdict some =
          values.stream().allMatch(wanted::contains) ? Verdict.ALL_ROWS : Verdict.UNKNOWN;
      assertThat(wanted.judge(possible))
          .isEqualTo(values.stream().noneMatch(wanted::contains) ? Verdict.NO_ROWS : some);
    }
  }

  @Test
  void matchersSelectTheMembers() {
    assertMatches(SimpleType.BIGINT, value -> value);
    assertMatches(
        SimpleType.BIGINT,
        value -> value == 21 ? Long.MAX_VALUE : value == -1 ? Long.MIN_VALUE : value);
    assertMatches(
        new DecimalType(38, 0),
        value -> Values.exact(BigInteger.valueOf(value - 10).shiftLeft(61)));
    assertMatches(SimpleType.DOUBLE, value -> value == 21 ? Double.NaN : value - 10.0);
    assertMatches(SimpleType.VARCHAR, value -> Bytes.utf8("a long key " + (char) (126 + value)));
  }

  @Test
  void theTwoZerosAreOneValue() {
    Vector zeros = Vector.of(SimpleType.DOUBLE, List.of(-0.0, 0.0, Double.MIN_VALUE));
    assertThat(ValueMatcher.of(ValueSet.only(0.0), SimpleType.DOUBLE).select(zeros, new int[3]))
        .isEqualTo(2);
    assertThat(
            ValueMatcher.of(ValueSet.of(Range.below(0.0, false)), SimpleType.DOUBLE)
                .select(zeros, new int[3]))
        .isZero();
  }

  @Test
  void evidenceNarrowsAConditionToWhatIsOpen() {
    Condition first = Condition.within(0, ValueSet.only(1L));
    Condition second = Condition.within(1, ValueSet.only(2L));
    Evidence firstFails = (column, wanted) -> column == 0 ? Verdict.NO_ROWS : Verdict.UNKNOWN;
    Evidence firstHolds = (column, wanted) -> column == 0 ? Verdict.ALL_ROWS : Verdict.UNKNOWN;

    assertThat(Condition.anyOf(List.of(first, second)).narrow(firstFails)).isEqualTo(second);
    assertThat(Condition.anyOf(List.of(first, second)).narrow(firstHolds).isAlways()).isTrue();
    assertThat(Condition.allOf(List.of(first, second)).narrow(firstHolds)).isEqualTo(second);
    assertThat(Condition.allOf(List.of(first, second)).narrow(firstFails).isNever()).isTrue();
  }

  private void assertMatches(DataType type, Function<Long, Object> rising) {
    Function<Object, Object> convert = value -> value == null ? null : rising.apply((Long) value);
    for (int round = 0; round < 500; round++) {
      List<Range> ranges =
          randomRanges().stream()
              .map(
                  range ->
                      new Range(
                          convert.apply(range.low()),
                          range.lowInclusive(),
                          convert.apply(range.high()),
                          range.highInclusive()))
              .toList();
      ValueSet wanted = ValueSet.of(ranges, random.nextBoolean());
      List<Object> values =
          PROBES.stream().filter(value -> random.nextInt(3) == 0).map(convert).toList();
      int[] rows = new int[values.size()];
      int count = ValueMatcher.of(wanted, type).select(Vector.of(type, values), rows);
      assertThat(Arrays.copyOf(rows, count))
          .containsExactly(
              IntStream.range(0, values.size())
                  .filter(row -> wanted.contains(values.get(row)))
                  .toArray());
    }
  }

  private List<Range> randomRanges() {
    return Stream.generate(this::randomRange).limit(random.nextInt(4)).toList();
  }

  private Range randomRange() {
    Long low = randomBound();
    Long high = randomBound();
    if (low != null && random.nextInt(3) == 0) {
      return Range.point(low);
    }
    return new Range(
        low, low != null && random.nextBoolean(), high, high != null && random.nextBoolean());
  }

  private Long randomBound() {
    return random.nextInt(8) == 0 ? null : Long.valueOf(2L * random.nextInt(11));
  }

  private static boolean holds(Range range, long value) {
    return (range.low() == null || value >= (Long) range.low() + (range.lowInclusive() ? 0 : 1))
        && (range.high() == null || value <= (Long) range.high() - (range.highInclusive() ? 0 : 1));
  }
}
