package dev.inlay.lake.text.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.ValueText;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteSink;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainTextTest {
  private static final ZoneId ZONE = ZoneId.of("America/St_Johns");
  private final Random random = new Random(1);

  @Test
  void exactValuesAreSpelledAsCastSpellsThem() {
    for (DataType type :
        List.of(
            SimpleType.BIGINT,
            new DecimalType(19, 2),
            new DecimalType(30, 18),
            new DecimalType(30, 25),
            TimestampType.of(3, false),
            TimestampType.of(6, true),
            TimestampType.of(9, true))) {
      List<Long> values = new ArrayList<>(List.of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE));
      for (int i = 0; i < 2000; i++) {
        values.add(random.nextLong() >> random.nextInt(64));
      }
      assertSpelledAsCast(type, values);
    }
    assertSpelledAsCast(
        SimpleType.DATE, random.longs(2000, -1_000_000, 4_000_000).boxed().toList());
    assertSpelledAsCast(
        SimpleType.TIME, random.longs(2000, 0, Temporals.NANOS_PER_DAY).boxed().toList());
  }

  @Test
  void everydayDoublesAreSpelledAsCastSpellsThem() {
    List<Double> values =
        new ArrayList<>(
            List.of(0.0, -0.0, 1e-4, 1e15, 1e16, 99999999999999.9, Double.NaN, -1 / 0.0));
    for (int i = 0; i < 5000; i++) {
      values.add(
          (random.nextLong() >> (16 + random.nextInt(48))) / Math.pow(10, random.nextInt(9)));
    }
    assertSpelledAsCast(SimpleType.DOUBLE, values);
  }

  @Test
  void anyDoubleOrRealReadsBack() {
    for (int i = 0; i < 5000; i++) {
      double value = random.nextGaussian() * Math.pow(10, random.nextInt(30) - 10);
      assertThat(Double.parseDouble(spell(SimpleType.DOUBLE, value))).isEqualTo(value);
      float real = (float) value;
      assertThat(Float.parseFloat(spell(SimpleType.REAL, (double) real))).isEqualTo(real);
    }
  }

  private static void assertSpelledAsCast(DataType type, List<?> values) {
    for (Object value : values) {
      assertThat(spell(type, value)).isEqualTo(ValueText.format(value, type, ZONE));
    }
  }

  private static String spell(DataType type, Object value) {
    ByteSink out = new ByteSink();
    PlainText.of(Vector.of(type, List.of(value)), type, ZONE).append(0, out);
    return new String(out.toArray(), StandardCharsets.UTF_8);
  }
}
