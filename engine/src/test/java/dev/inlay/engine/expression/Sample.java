package dev.inlay.engine.expression;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.function.cast.ValueParser;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A small table of awkward values: every column cycles through its own, so that they mix. */
final class Sample {
  static final int ROWS = 150;

  record Column(String name, DataType type, List<@Nullable String> texts) {
    @Nullable Object valueAt(int row) {
      String text = texts.get(row);
      return text == null || type == SimpleType.VARCHAR
          ? (text == null ? null : Bytes.utf8(text))
          : ValueParser.parse(text, type, ZoneOffset.UTC);
    }
  }

  private static final String DATES =
      "2020-02-29|2020-01-31|1969-12-31|1970-01-01|2021-01-03|2019-12-30|2000-12-31|1900-03-01|2024-11-03|2024-03-10";
  private static final String TIMESTAMPS =
      "2020-02-29 23:59:59.999999|2020-01-31 01:00:00|2020-01-30 23:00:00|1969-12-31 23:59:59.5|1970-01-01 00:00:00|2021-01-03 12:30:45.12|"
          + "2024-11-03 01:30:00|2024-11-03 05:30:00|2024-11-03 06:15:00|2024-11-03 03:59:59|2024-03-10 02:30:00|2024-03-10 03:10:00|2024-03-10 07:00:00";
  private static final String TEXTS =
      "|a|ab|abc|abcabc|b|A b| pad |a%c|a_c|東京|é😀x|a,b,,c|0123456789abcdef0123|ÀÉ|ac";

  static final List<Column> COLUMNS =
      List.of(
          column("ok", SimpleType.BOOLEAN, "true|false"),
          column("t", SimpleType.TINYINT, "0|1|-1|2|3|-3|5|127|-128"),
          column("n", SimpleType.INTEGER, "0|1|-1|2|3|-2|4|7|-9"),
          column("i", SimpleType.INTEGER, "0|1|-1|2|3|-7|15|250|16777217|2147483647|-2147483648"),
          column(
              "b",
              SimpleType.BIGINT,
              "0|1|-1|3|6000000000|9007199254740992|9007199254740993|9223372036854775807|-9223372036854775808"),
          column("p", new DecimalType(9, 2), "0|1|-1|2.5|-2.5|0.1|10.05|-0.49|9999999.99|3"),
          column(
              "w",
              new DecimalType(38, 10),
              "0|1|-2.5|0.0000000001|1234567890123456789012345.0123456789|-922337203.6854775808|922337203.6854775808"),
          column("r", SimpleType.REAL, "0|1|0.1|-2.5|16777216|3.4e38|nan|inf|-inf"),
          column(
              "x",
              SimpleType.DOUBLE,
              "0|-0.0|1|0.1|-2.5|2.5|3.5|0.00001|2e23|1e15|1e16|123456.789|nan|inf|-inf"),
          column("s", SimpleType.VARCHAR, TEXTS),
          column("u", SimpleType.VARCHAR, "|a|b|bc|,|%|a%|%c|_|a_c|%b%|_%_|%京|%_b%c|😀|%a_c%|ab"),
          column("d", SimpleType.DATE, DATES),
          column("e", SimpleType.DATE, DATES),
          column("ts", TimestampType.MICROS, TIMESTAMPS),
          column("us", TimestampType.MICROS, TIMESTAMPS),
          column(
              "ns",
              TimestampType.NANOS,
              "2020-01-31 01:00:00.000000001|2020-01-31 01:00:00|1969-12-31 23:59:59.999999999|2021-01-03 12:30:45.12"),
          column("tz", TimestampType.MICROS_ZONED, TIMESTAMPS));

  private Sample() {}

  private static Column column(String name, DataType type, String values) {
    List<@Nullable String> pool = new ArrayList<>(List.of(values.split("\\|", -1)));
    pool.add(null);
    List<@Nullable String> texts = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      texts.add(pool.get(row % pool.size()));
    }
    Collections.shuffle(texts, new Random(name.hashCode()));
    return new Column(name, type, texts);
  }

  static List<String> names() {
    return COLUMNS.stream().map(Column::name).toList();
  }

  /** Flat vectors, whose NULL rows hold junk that would overflow. */
  static Batch batch() {
    List<Vector> vectors = new ArrayList<>();
    for (Column column : COLUMNS) {
      VectorBuilder builder = VectorBuilder.of(column.type());
      IntStream.range(0, ROWS).forEach(row -> builder.appendValue(column.valueAt(row)));
      Vector vector = builder.build();
      for (int row = 0; row < ROWS; row++) {
        if (vector.isNull(row) && vector instanceof LongVector longs) {
          longs.values()[row] = row % 2 == 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
        } else if (vector.isNull(row) && vector instanceof DoubleVector doubles) {
          doubles.values()[row] = -Double.MAX_VALUE;
        }
      }
      vectors.add(vector);
    }
    return new Batch(vectors, ROWS);
  }

  /** The rows for which an expression raises no error. */
  static int[] safeRows(Expression expression, Batch batch) {
    Evaluator evaluator = expression.newEvaluator();
    return IntStream.range(0, batch.size())
        .filter(
            row -> {
              try {
                return evaluator.evaluate(batch.slice(row, 1)).size() == 1;
              } catch (InlayException e) {
                return false;
              }
            })
        .toArray();
  }
}
