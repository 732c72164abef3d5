package dev.inlay.lake.text.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.source.Source;
import dev.inlay.lake.text.TextFixture;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each fault names its place and an option, and each option does what is promised. */
class CsvOptionsTest extends TextFixture {
  private static final String SOUND = "a,b\n" + "1,some text\n".repeat(MANY);

  CsvOptionsTest() {
    super(Csv.COMMAS);
  }

  static Stream<Arguments> faults() {
    String late = "t.csv, line " + (MANY + 2);
    return Stream.of(
        arguments("\"a,b\n1,2", "t.csv, line 1: a quote", "quote", "", "1|2"),
        arguments(SOUND + "x,y", late + ", column a: 'x' is not", "sample_size", -1, "x|y"),
        arguments(SOUND + "007,y", late + ", column a: '007'", "types", List.of("int"), "7|y"),
        arguments(SOUND + "1.5,y", late + ", column a", "types", Map.of("A", "real"), "1.5|y"),
        arguments(SOUND + "n/a,y", late + ", column a", "nullstr", List.of("n/a"), "NULL|y"),
        arguments(
            SOUND + "2", late + ", column b: the row has 1 field", "null_padding", true, "2|NULL"),
        arguments(SOUND + "2,x,y", late + ", column 3: the row has 3", "delim", "", "2,x,y"),
        arguments(SOUND + "2,\"x\n3,y", late + ", column b: a quote", "quote", "", "3|y"),
        arguments(SOUND + "2,\"x\n3,\"y\"", late + ", column b: a quote", "quote", "", "3|\"y\""),
        arguments(
            SOUND + "2,\"\\\"x\\\"\"", late + ", column b: a quote", "escape", "\\", "2|\"x\""),
        arguments(
            "d\n03/04/2020",
            "t.csv, column d: '03/04/2020'",
            "dateformat",
            "%d/%m/%Y",
            "2020-04-03"),
        arguments("d\n3/4/20 1:02", "'%m/%d/%y'", "dateformat", "%m/%d/%y", "2020-03-04 01:02:00"),
        arguments("a|b\nx|1,234", "t.csv, column b: '1,234'", "decimal_separator", ",", "x|1.234"),
        arguments("a;b\nx;1.234", "t.csv, column b: '1.234'", "decimal_separator", ",", "x|1234"));
  }

  @ParameterizedTest(name = "{1} {2}")
  @MethodSource("faults")
  void aFaultNamesTheOptionThatMendsIt(
      String text, String place, String option, Object value, String lastRow) {
    assertThatThrownBy(() -> rows(table(text, SMALL_SAMPLE)))
        .isInstanceOf(InlayException.class)
        .hasMessageContainingAll(place, option);
    assertThat(rows(table(text, Map.of("sample_bytes", 1, option, value)))).endsWith(lastRow);
  }

  static Stream<Arguments> options() {
    return Stream.of(
        arguments("a:b\n1:2", Map.of("sep", ":"), "a BIGINT, b BIGINT", "1|2"),
        arguments("a,b\tc\n1,2\t3", Map.of("delim", "\\t"), "a,b DOUBLE, c BIGINT", "1.2|3"),
        arguments("a,b", Map.of("header", false), "column0 VARCHAR, column1 VARCHAR", "a|b"),
        arguments("1,2\n3,4", Map.of("header", true), "1 BIGINT, 2 BIGINT", "3|4"),
        arguments("x,y\na,b\n1,2", Map.of("skip", 1), "a BIGINT, b BIGINT", "1|2"),
        arguments("a,b\n#\"x\n1,2", Map.of("comment", "#"), "a BIGINT, b BIGINT", "1|2"),
        arguments("a,b\n1, 2", Map.of("all_varchar", true), "a VARCHAR, b VARCHAR", "1| 2"),
        arguments("a,b\n1,2", Map.of("names", List.of("x")), "x BIGINT, b BIGINT", "1|2"),
        arguments("x", Map.of("columns", Map.of("v", "text")), "v VARCHAR", "x"),
        arguments("v\n1.5", Map.of("columns", Map.of("v", "dec(3,2)")), "v DECIMAL(3,2)", "1.50"),
        arguments("1;2", Map.of("auto_detect", false), "column0 VARCHAR", "1;2"),
        arguments("a,b\n,-", Map.of("nullstr", "-"), "a VARCHAR, b VARCHAR", "|NULL"),
        arguments("a,b\n,", Map.of("keep_empty_rows", true), "a VARCHAR, b VARCHAR", "NULL|NULL"),
        arguments("a\n\n1\n\n", Map.of("keep_empty_rows", false), "a BIGINT", "1"),
        arguments("a\n1 234", Map.of("thousands", " "), "a BIGINT", "1234"),
        arguments("a\n20200304", Map.of("dateformat", "%Y%m%d"), "a DATE", "2020-03-04"),
        arguments("a\n2020-03-04", Map.of("dateformat", "%Y-%d-%m"), "a DATE", "2020-04-03"),
        arguments(
            "a\n2020 05h",
            Map.of("timestampformat", "%Y %Hh"),
            "a TIMESTAMP",
            "2020-01-01 05:00:00"),
        arguments("a\né", Map.of("encoding", "latin-1"), "a VARCHAR", "Ã©"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("options")
  void anOptionOverridesTheGuess(String text, Map<String, ?> options, String types, String row) {
    Source table = table(text, options);

    assertThat(types(table)).isEqualTo(types);
    assertThat(rows(table)).containsExactly(row);
  }

  @ParameterizedTest
  @CsvSource({
    "delim, ab",
    "skip, -1",
    "encoding, utf-32",
    "encoding, none",
    "decimal_separator, x",
    "thousands, 1",
    "sample_size, 0",
    "types, int[]",
    "header, maybe"
  })
  void aBadOptionIsRefused(String option, String value) {
    assertThatThrownBy(() -> table("a\n1", Map.of(option, value)))
        .hasMessageStartingWith("The option " + option);
  }

  @Test
  void aTypeForNoColumnIsRefused() {
    assertThatThrownBy(() -> table("price\n1", Map.of("types", Map.of("prize", "int"))))
        .hasMessageContainingAll("prize", "t.csv", "price");
  }

  @Test
  void aStatedEncodingIsChecked() {
    Source table = table("a,b\n1,é".getBytes(ISO_8859_1), Map.of("encoding", "utf-8"));

    assertThatThrownBy(() -> rows(table)).hasMessageContainingAll("line 2, column b", "encoding");
  }

  @Test
  void columnsAreLimited() {
    assertThatThrownBy(() -> table("1,".repeat(150_000) + "1"))
        .hasMessageContainingAll("t.csv", "limit columns");
  }

  @Test
  void aRecordMayBeLongerThanTheHeadAndAChunk() {
    String value = "line\n".repeat(250_000);

    assertThat(rows(table("a;b\n1;\"" + value + "\"\n2;x", SMALL_SAMPLE)))
        .isEqualTo(List.of("1|" + value, "2|x"));
  }
}
