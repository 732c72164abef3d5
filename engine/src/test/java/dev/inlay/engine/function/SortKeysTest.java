package dev.inlay.engine.function;

import static dev.inlay.engine.type.SimpleType.BIGINT;
import static dev.inlay.engine.type.SimpleType.DOUBLE;
import static dev.inlay.engine.type.SimpleType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.Vector;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortKeysTest {
  @ParameterizedTest
  @ValueSource(strings = {"ASC NULLS LAST", "DESC NULLS FIRST"})
  void keysOrderAsTheirValuesDo(String direction) {
    BigInteger wide = BigInteger.TEN.pow(30);
    check(
        direction,
        new DecimalType(38, 0),
        wide.negate(),
        Long.MIN_VALUE,
        -129L,
        -128L,
        -1L,
        0L,
        127L,
        128L,
        wide);
    check(direction, DOUBLE, Double.NEGATIVE_INFINITY, -1.5, -0.0, 0.0, 1e-300, Double.NaN);
    check(
        direction,
        VARCHAR,
        Stream.of("", "\0", "\0\0", "\1", "a", "a\0", "ab", "é").map(Bytes::utf8).toArray());
    check(
        direction,
        new ListType(BIGINT),
        List.of(),
        List.of(1L),
        List.of(1L, -1L),
        Arrays.asList(1L, null),
        List.of(2L));
  }

  private static void check(String direction, DataType type, Object... present) {
    Expressions make = new Expressions(ZoneOffset.UTC, Instant.EPOCH);
    Vector values = Vector.of(type, Arrays.asList(Arrays.copyOf(present, present.length + 1)));
    Vector keys =
        make.call(
                "create_sort_key",
                List.of(make.column(0, type), make.constant(Bytes.utf8(direction), VARCHAR)))
            .newEvaluator()
            .evaluate(new Batch(List.of(values), values.size()));
    int sign = direction.startsWith("ASC") ? 1 : -1;
    for (int i = 0; i < values.size(); i++) {
      for (int j = 0; j < values.size(); j++) {
        assertThat(Integer.signum(Values.compare(keys.get(i), keys.get(j))))
            .as("%s and %s", values.get(i), values.get(j))
            .isEqualTo(sign * Integer.signum(Values.compare(values.get(i), values.get(j))));
      }
    }
  }
}
