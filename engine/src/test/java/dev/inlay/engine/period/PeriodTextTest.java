package dev.inlay.engine.period;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.expression.Expressions;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PeriodTextTest {
  private static final Occasion WEDNESDAY =
      new Occasion(
          new Expressions(ZoneOffset.UTC, Instant.EPOCH), LocalDate.of(2024, 3, 13), List.of());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          today                                              | '2024-03-13' '2024-03-13'
          2024-03-04 10:30                                   | '2024-03-04 10:30' '2024-03-04 10:30'
          DATE '2024-03-04'                                  | '2024-03-04' '2024-03-04'
          dates  between '2024-03-01' and Monday             | '2024-03-01' '2024-03-11'
          DATES BETWEEN YESTERDAY AND TIMESTAMP'2024-03-13 08:00' | '2024-03-12' '2024-03-13 08:00'
          DATES SINCE wednesday                              | '2024-03-06' '2024-03-13'
          LAST 1 DAY                                         | '2024-03-12' '2024-03-13'
          DATES IN last_month                                | '2024-02-01' '2024-02-29'
          """)
  void readsWhatMayFollowFor(String text, String ends) {
    Period period = PeriodText.parse(text, "period");
    assertThat(period.from().resolve(WEDNESDAY) + " " + period.to().resolve(WEDNESDAY))
        .isEqualTo(ends);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "soon", "?", "2024-02-30", "DATES IN MAY", "LAST -1 DAYS", "TODAY TODAY"})
  void refusesAnythingElse(String text) {
    assertThatThrownBy(() -> PeriodText.parse(text, "period"))
        .hasMessage(
            "The key period takes a period such as TODAY or LAST 7 DAYS, not '" + text + "'");
  }
}
