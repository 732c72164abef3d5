package dev.inlay.lake.schema;

import static dev.inlay.engine.type.SimpleType.BIGINT;
import static dev.inlay.engine.type.SimpleType.BOOLEAN;
import static dev.inlay.engine.type.SimpleType.DATE;
import static dev.inlay.engine.type.SimpleType.DOUBLE;
import static dev.inlay.engine.type.SimpleType.INTEGER;
import static dev.inlay.engine.type.SimpleType.NULL;
import static dev.inlay.engine.type.SimpleType.REAL;
import static dev.inlay.engine.type.SimpleType.TINYINT;
import static dev.inlay.engine.type.SimpleType.VARBINARY;
import static dev.inlay.engine.type.SimpleType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import java.util.List;
import org.junit.jupiter.api.Test;

class SchemaMergerTest {
  @Test
  void widensInEitherOrder() {
    assertWidens(TINYINT, BIGINT, BIGINT);
    assertWidens(REAL, DOUBLE, DOUBLE);
    assertWidens(TINYINT, REAL, DOUBLE);
    assertWidens(INTEGER, new DecimalType(4, 2), new DecimalType(12, 2));
    assertWidens(BIGINT, new DecimalType(20, 0), new DecimalType(20, 0));
    assertWidens(new DecimalType(7, 1), new DecimalType(5, 4), new DecimalType(10, 4));
    assertWidens(TimestampType.MICROS_ZONED, TimestampType.NANOS_ZONED, TimestampType.NANOS_ZONED);
    assertWidens(NULL, new ListType(VARCHAR), new ListType(VARCHAR));
    assertWidens(new ListType(NULL), new ListType(DATE), new ListType(DATE));
    assertWidens(
        new MapType(INTEGER, DOUBLE), new MapType(BIGINT, REAL), new MapType(BIGINT, DOUBLE));
  }

  @Test
  void refusesEveryOtherPair() {
    assertConflict(VARCHAR, VARBINARY);
    assertConflict(BOOLEAN, TINYINT);
    assertConflict(DOUBLE, new DecimalType(5, 2));
    assertConflict(DATE, TimestampType.MICROS);
    assertConflict(TimestampType.MICROS, TimestampType.MICROS_ZONED);
    assertConflict(new ListType(INTEGER), INTEGER);
    assertConflict(new ListType(INTEGER), new MapType(INTEGER, INTEGER));
    assertConflict(new DecimalType(1000, 0), new DecimalType(2, 1));
  }

  @Test
  void namesTheFieldAndTheTwoFilesThatClash() {
    assertThatThrownBy(
            () ->
                mergeTypes(
                    struct("x", INTEGER), struct("X", REAL), struct("x", new DecimalType(3, 1))))
        .hasMessage("Column c.x is REAL in file1 but DECIMAL(3,1) in file2");
  }

  @Test
  void mergesStructFieldsByName() {
    StructType both = new StructType(List.of(new Field("b", DATE), new Field("A", BIGINT)));
    assertThat(mergeTypes(struct("a", INTEGER), both)).hasToString("STRUCT(a BIGINT, b DATE)");
    assertThat(Widening.holds(struct("a", BIGINT), both)).isTrue();
    assertThat(Widening.holds(both, struct("a", INTEGER))).isTrue();
    assertThat(Widening.holds(struct("a", INTEGER), both)).isFalse();
  }

  @Test
  void keepsNamesApartThatOneFileSpellsTwice() {
    List<Field> twice =
        List.of(
            new Field("id", DATE),
            new Field("ID", INTEGER),
            new Field("", DATE),
            new Field("", REAL));
    SchemaMerger merger = new SchemaMerger();
    merger.add("first", List.of(new Field("id", DATE)));
    merger.add("second", List.of(new Field("ID", BIGINT)));
    merger.add("third", twice);

    assertThat(merger.merge()).hasToString("[id DATE, ID BIGINT,  DATE,  REAL]");
    assertThat(FieldMatching.match(twice, List.of(new Field("", DATE), new Field("ID", DATE))))
        .containsExactly(-1, 1, 0, -1);
    assertThat(FieldMatching.match(twice, List.of(new Field("Id", DATE))))
        .containsExactly(0, -1, -1, -1);
  }

  private static void assertWidens(DataType left, DataType right, DataType merged) {
    assertThat(List.of(mergeTypes(left, right), mergeTypes(right, left))).containsOnly(merged);
    for (DataType type : List.of(left, right)) {
      assertThat(Widening.holds(merged, type)).isTrue();
      assertThat(Widening.holds(type, merged)).isEqualTo(type.equals(merged));
    }
  }

  private static void assertConflict(DataType left, DataType right) {
    assertThatThrownBy(() -> mergeTypes(left, right))
        .hasMessage("Column c is %s in file0 but %s in file1", left, right);
    assertThat(Widening.holds(left, right) || Widening.holds(right, left)).isFalse();
  }

  private static StructType struct(String name, DataType type) {
    return new StructType(List.of(new Field(name, type)));
  }

  private static DataType mergeTypes(DataType... types) {
    SchemaMerger merger = new SchemaMerger();
    for (int i = 0; i < types.length; i++) {
      merger.add("file" + i, List.of(new Field("c", types[i])));
    }
    return merger.merge().get(0).type();
  }
}
