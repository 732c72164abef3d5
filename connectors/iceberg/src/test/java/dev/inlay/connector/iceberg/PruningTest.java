package dev.inlay.connector.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.lake.testkit.Queries;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Term;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PruningTest extends TableTestBase {
  private static final List<Term> FOR_NUMBERS =
      List.of(Expressions.ref("v"), Expressions.bucket("v", 4), Expressions.truncate("v", 10));
  private static final List<Term> FOR_TIMES =
      List.of(
          Expressions.ref("v"),
          Expressions.bucket("v", 4),
          Expressions.year("v"),
          Expressions.month("v"),
          Expressions.day("v"));

  static Stream<Arguments> columns() {
    LocalDateTime epoch = LocalDateTime.of(1970, 1, 1, 0, 0);
    List<Object> moments =
        List.of(epoch.minusYears(2), epoch.minusNanos(1000), epoch, epoch.plusHours(25));
    List<Term> withHours =
        Stream.concat(FOR_TIMES.stream(), Stream.of(Expressions.hour("v"))).toList();
    return Stream.of(
        Arguments.of(
            Types.IntegerType.get(),
            List.of(Integer.MIN_VALUE, -1, 9, 10, Integer.MAX_VALUE),
            FOR_NUMBERS,
            List.of("5000000000", "-5000000000", "9.5")),
        Arguments.of(
            Types.LongType.get(),
            List.of(Long.MIN_VALUE, 0L, Long.MAX_VALUE),
            FOR_NUMBERS,
            List.of("99999999999999999999")),
        Arguments.of(
            Types.DecimalType.of(30, 2),
            Stream.of("-0.01", "0.10", "12345678901234567890123.45").map(BigDecimal::new).toList(),
            FOR_NUMBERS,
            List.of("0.095")),
        Arguments.of(
            Types.DoubleType.get(),
            List.of(-0.0, 0.0, 1.5, Double.NaN),
            List.of(Expressions.ref("v")),
            List.of("1e300")),
        Arguments.of(
            Types.StringType.get(),
            List.of("", "ab", "abc", "\uFFFD", "\uD83D\uDE00x"),
            List.of(Expressions.ref("v"), Expressions.bucket("v", 4), Expressions.truncate("v", 1)),
            List.of("'a'")),
        Arguments.of(
            Types.UUIDType.get(),
            List.of(new UUID(1, 1), new UUID(-1, 1)),
            FOR_NUMBERS.subList(0, 2),
            List.of()),
        Arguments.of(
            Types.TimeType.get(),
            List.of(LocalTime.MIDNIGHT, LocalTime.of(1, 2, 3, 4000)),
            FOR_NUMBERS.subList(0, 2),
            List.of()),
        Arguments.of(
            Types.DateType.get(),
            List.of(LocalDate.EPOCH.minusDays(1), LocalDate.EPOCH, LocalDate.of(2024, 2, 29)),
            FOR_TIMES,
            List.of()),
        Arguments.of(Types.TimestampType.withoutZone(), moments, withHours, List.of()),
        Arguments.of(Types.TimestampNanoType.withoutZone(), moments, withHours, List.of()));
  }

  /** The values are written once without partitions, and then once under each transform. */
  @Tag("slow")
  @ParameterizedTest
  @MethodSource("columns")
  void noTransformLosesARow(
      Type type, List<Object> values, List<Term> transforms, List<String> others) throws Exception {
    WrittenTable t = create(3, new Schema(optional(1, "v", type)));
    Record[] rows =
        Stream.concat(values.stream(), Stream.of((Object) null))
            .map(value -> t.row(new Object[] {value}))
            .toArray(Record[]::new);
    t.append(rows);
    for (int i = 0; i < transforms.size(); i++) {
      var update = t.table.updateSpec().addField("p" + i, transforms.get(i));
      (i == 0 ? update : update.removeField("p" + (i - 1))).commit();
      t.append(rows);
    }
    String name = sql.columns("t").get(0).substring("v ".length());
    List<String> literals = new ArrayList<>(others);
    sql.rows("SELECT DISTINCT CAST(v AS VARCHAR) FROM t WHERE v IS NOT NULL")
        .forEach(value -> literals.add("CAST('%s' AS %s)".formatted(value, name)));
    List<String> conditions =
        new ArrayList<>(
            List.of(
                "v IS NULL",
                "v IS NOT NULL",
                "v IN (" + String.join(", ", literals) + ") OR v IS NULL"));
    for (String literal : literals) {
      Stream.of("=", "<>", "<", "<=", ">", ">=")
          .forEach(sign -> conditions.add("v " + sign + " " + literal));
    }
    if (type.typeId() == Type.TypeID.STRING) {
      conditions.addAll(List.of("v LIKE 'ab%'", "v LIKE '\uD83D\uDE00%'", "v NOT LIKE 'a%'"));
    }
    try (Queries unpruned = new Queries(lake + ";pushdown=false")) {
      assertThat(unpruned.rows("FROM t")).hasSize(rows.length * (transforms.size() + 1));
      for (String condition : conditions) {
        String query = "SELECT v FROM t WHERE " + condition;
        assertThat(sql.rows(query))
            .as(query)
            .containsExactlyInAnyOrderElementsOf(unpruned.rows(query));
      }
    }
  }

  @Test
  void hiddenPartitionsPruneManifestsAndFilesWithoutBounds() throws Exception {
    Schema schema =
        new Schema(WORDS.findField(1), optional(2, "at", Types.TimestampType.withoutZone()));
    WrittenTable t =
        create(2, schema, PartitionSpec.builderFor(schema).day("at").bucket("id", 64).build());
    t.table.updateProperties().set("write.metadata.metrics.default", "none").commit();
    LocalDateTime midnight = LocalDateTime.of(2024, 1, 2, 0, 0);
    var other = t.append(t.row(2, midnight.minusHours(1)), t.row(1, midnight.minusHours(1)));
    var later = t.append(t.row(1, midnight));
    for (String path :
        List.of(
            other.location(),
            later.location(),
            t.table.currentSnapshot().allManifests(t.io()).get(0).path())) {
      t.io().deleteFile(path);
    }
    assertThat(
            sql.rows("SELECT id FROM t WHERE id = 1 AND \"at\" < TIMESTAMP '2024-01-02 00:00:00'"))
        .containsExactly("1");
    assertThatThrownBy(this::rows).hasMessageContaining("is not there");
  }

  @Test
  void boundsPruneFilesButKeepNan() throws Exception {
    WrittenTable t = create(2, new Schema(optional(1, "v", Types.DoubleType.get())));
    t.io().deleteFile(t.append(t.row(1.0), t.row(2.0)).location());
    t.append(t.row(-0.0), t.row(Double.NaN));
    assertThat(sql.rows("SELECT v FROM t WHERE v > 5")).containsExactly("NaN");
    assertThat(sql.rows("SELECT count(*) FROM t WHERE v = 0 OR v IS NULL")).containsExactly("1");
  }
}
