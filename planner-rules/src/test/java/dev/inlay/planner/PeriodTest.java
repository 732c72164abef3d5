package dev.inlay.planner;

import static dev.inlay.engine.type.SimpleType.BIGINT;
import static dev.inlay.engine.type.SimpleType.DATE;
import static dev.inlay.engine.type.SimpleType.INTEGER;
import static dev.inlay.planner.Database.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Today is Wednesday 2024-03-13. An id is the month and day of its row, and then any hour. */
class PeriodTest {
  private final Database database = new Database();

  @BeforeEach
  @SuppressWarnings("unchecked")
  void addTables() {
    List<LocalDate> days =
        Stream.of(
                "2023-12-31",
                "2024-02-01",
                "2024-02-29",
                "2024-03-06",
                "2024-03-12",
                "2024-03-13",
                "2024-03-14")
            .map(LocalDate::parse)
            .toList();
    Function<LocalDate, Integer> id = day -> day.getMonthValue() * 100 + day.getDayOfMonth();
    database.add(
        "daily",
        List.of(new Field("id", INTEGER), new Field("d", DATE)),
        days.stream().map(day -> row(id.apply(day), day)).toArray(List[]::new));
    database.setDateKeys("daily", 1);
    database.add(
        "parts",
        List.of(
            new Field("id", INTEGER),
            new Field("y", BIGINT),
            new Field("m", BIGINT),
            new Field("d", BIGINT)),
        days.stream()
            .map(day -> row(id.apply(day), day.getYear(), day.getMonthValue(), day.getDayOfMonth()))
            .toArray(List[]::new));
    database.setDateKeys("parts", 1, 2, 3);
    database.add(
        "hourly",
        List.of(new Field("id", INTEGER), new Field("d", DATE), new Field("h", INTEGER)),
        row(306, days.get(3), null),
        row(31209, days.get(4), 9),
        row(31223, days.get(4), 23),
        row(31300, days.get(5), 0),
        row(31310, days.get(5), 10));
    database.setDateKeys("hourly", 1, 2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '$',
      textBlock =
          """
      '2024-02-29' => 229
      '2024-02-29 10:30' => 229
      DATE '2024-03-06' => 306
      '2024-03-07' => $$
      today => 313
      YESTERDAY => 312
      TUESDAY => 312
      WEDNESDAY => 306
      LAST 0 DAYS => 313
      LAST 7 DAYS => 306; 312; 313
      DATES SINCE '2024-03-12' => 312; 313
      DATES BETWEEN '2023-12-31' AND '2024-02-01' => 1231; 201
      DATES BETWEEN '2024-02-02' AND YESTERDAY => 229; 306; 312
      DATES IN THIS_MONTH => 306; 312; 313; 314
      DATES IN LAST_MONTH => 201; 229
      DATES IN PREVIOUS_MONTH => 201; 229
      """)
  void aPeriodPicksItsDaysWithAConditionThatPrunes(String period, String ids) {
    for (String table : List.of("daily", "parts")) {
      String sql = "select id from " + table + " FOR " + period;
      assertThat(database.rows(sql)).isEqualTo(ids);
      assertThat(database.request(table, sql).residuals()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '$',
      textBlock =
          """
      '2024-03-12 09:30' => 31209
      '2024-03-06 09:30' => 306
      '2024-03-12' => 31209; 31223
      DATES BETWEEN '2024-03-12 10:00' AND '2024-03-13 00:59' => 31223; 31300
      DATES BETWEEN '2024-03-06 23:00' AND '2024-03-12' => 306; 31209; 31223
      DATES SINCE '2024-03-13 05:00' => 31310
      """)
  void aTimePicksItsHourWhereThereAreHours(String period, String ids) {
    assertThat(database.rows("select id from hourly FOR " + period)).isEqualTo(ids);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "daily FOR TODAY AS a",
        "daily AS a FOR TODAY",
        "daily FOR TODAY a",
        "daily a FOR TODAY"
      })
  void theAliasComesFirstOrLast(String from) {
    assertThat(database.rows("select a.id from " + from)).isEqualTo("313");
  }

  @Test
  void aPeriodBelongsToOneMention() {
    assertThat(
            database.rows("with a as (select * from daily FOR TODAY) select count(*) from daily"))
        .isEqualTo("7");
  }

  @Test
  void pointsMayBeParameters() {
    Constant one = Database.value(1, INTEGER);
    String between = "select id + ? from daily FOR DATES BETWEEN ? AND ? limit ?";
    Constant from = Database.value("2024-02-02", SimpleType.VARCHAR);

    assertThat(database.rows(between, one, from, Database.value(Database.TODAY, DATE), one))
        .isEqualTo("230");
    assertThat(database.rows("select id from daily FOR LAST ? DAYS", one)).isEqualTo("312; 313");
    assertThatThrownBy(
            () ->
                database.rows("select id from daily FOR LAST ? DAYS", Database.value(-1, INTEGER)))
        .hasMessageContaining("-1 days");
    assertThatThrownBy(() -> database.rows("select id from daily FOR ?", new Constant(null, DATE)))
        .hasMessageContaining("NULL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '$',
      textBlock =
          """
      daily FOR '2024-02-30' => 2024-02-30
      daily FOR DATES SINCE 'junk' => junk
      daily FOR DATES BETWEEN '2024-03-05' AND '2024-03-01' => starts on '2024-03-05'
      daily FOR DATES BETWEEN '2024-03-05 10:00' AND '2024-03-05 09:00' => after its end
      daily FOR LAST 99999999999999999999 DAYS => cannot go back
      daily FOR SOMEDAY => SOMEDAY
      daily FOR TODAY a FOR YESTERDAY => once
      (select * from daily) FOR TODAY => name of a table
      sales FOR TODAY => 'sales' has none
      """)
  void anErrorQuotesWhatIsWrong(String from, String text) {
    assertThatThrownBy(() -> database.rows("select id from " + from))
        .isInstanceOf(InlayException.class)
        .hasMessageContaining(text);
  }
}
