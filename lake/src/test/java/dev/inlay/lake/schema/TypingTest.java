package dev.inlay.lake.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import java.util.List;
import org.junit.jupiter.api.Test;

class TypingTest {
  private static final DataType MONEY = new DecimalType(10, 2);

  @Test
  void guessesGiveWayToEachOther() {
    assertThat(merge(Typing.TEXT, SimpleType.BIGINT, SimpleType.DOUBLE))
        .isEqualTo(SimpleType.DOUBLE);
    assertThat(merge(Typing.TEXT, SimpleType.BIGINT, SimpleType.DATE))
        .isEqualTo(SimpleType.VARCHAR);
    assertThat(merge(Typing.JSON, SimpleType.DATE, TimestampType.MICROS))
        .isEqualTo(TimestampType.MICROS);
    assertThat(merge(Typing.JSON, TimestampType.MICROS, TimestampType.MICROS_ZONED))
        .isEqualTo(TimestampType.MICROS_ZONED);
    assertThat(merge(Typing.JSON, SimpleType.NULL, SimpleType.NULL)).isEqualTo(SimpleType.VARCHAR);
    assertThatThrownBy(() -> merge(Typing.JSON, SimpleType.BIGINT, SimpleType.VARCHAR))
        .hasMessage(
            "Column x is BIGINT in a but VARCHAR in b. Name its type with the option types");
  }

  @Test
  void aGuessGivesWayToAStatedType() {
    assertThat(merge(Typing.STATED, MONEY, SimpleType.DOUBLE)).isEqualTo(MONEY);
    assertThat(merge(Typing.STATED, SimpleType.UUID, SimpleType.VARCHAR))
        .isEqualTo(SimpleType.UUID);
    assertThat(merge(Typing.STATED, SimpleType.INTEGER, SimpleType.DOUBLE))
        .isEqualTo(SimpleType.DOUBLE);
    assertThatThrownBy(() -> merge(Typing.STATED, SimpleType.INTEGER, SimpleType.VARCHAR))
        .hasMessage("Column x is INTEGER in a but VARCHAR in b");
  }

  @Test
  void jsonIsReadWithTheKeysThatItsSampleLacked() {
    List<Field> own = List.of(new Field("X", SimpleType.DOUBLE), new Field("z", SimpleType.NULL));
    List<Field> table = List.of(new Field("x", MONEY), new Field("y", SimpleType.DATE));

    assertThat(Typing.JSON.adopt(own, table))
        .containsExactly(new Field("X", MONEY), new Field("z", SimpleType.VARCHAR), table.get(1));
    assertThat(Typing.TEXT.adopt(own, table)).hasSize(2);
  }

  /** The second file is always a guess. */
  private static DataType merge(Typing first, DataType left, DataType right) {
    SchemaMerger merger = new SchemaMerger();
    merger.add("a", List.of(new Field("x", left)), first);
    merger.add("b", List.of(new Field("x", right)), first == Typing.STATED ? Typing.JSON : first);
    return merger.merge().get(0).type();
  }
}
