package dev.inlay.lake.text.jsonl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.source.Source;
import dev.inlay.lake.testkit.Scans;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What cannot be read fails by file and line, in the sample and after it. */
class JsonErrorsTest extends JsonlFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          {'a':1; cut short
          {'a':'x; cut short
          {'a':[1,; cut short
          {; pretty-printed
          {'a':1}{'a':2}; goes on with {"a":2}
          {'a':1},; goes on with ,
          {'a':1}\\r{'a':2}; lone carriage return
          [{'a':1}]; has an array
          null; has null
          {'a':1,}; expected a key
          {,'a':1}; expected a key
          {a:1}; expected a key
          {'a' 1}; expected ':'
          {'a':}; expected a value
          {'a':01}; expected ',' or '}'
          {'a':1.}; expected a digit
          {'a':-}; expected a digit
          {'a':1e}; expected a digit
          {'a':+1}; expected a value
          {'a':tru}; expected a value
          {'b':[1}}; expected ',' or ']'
          {'b':[1,]}; expected a value
          {'b':'\\x'}; expected an escape
          {'b':'\\u12'}; four hex digits
          {'b':'a\tb'}; control character
          """)
  void brokenJsonFailsEvenIfNoColumnIsRead(String line, String problem) {
    for (int before : new int[] {1, MANY}) {
      String text = json("{'a':1}").repeat(before) + json(line.replace("\\r", "\r")).strip();
      assertThatThrownBy(() -> rows(table(text, SMALL_SAMPLE), List.of()))
          .hasMessageContainingAll("t.jsonl, line " + (before + 1) + ": ", problem);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          1; '2'; a
          'x'; 2; a
          true; 1; a
          {'x':1}; [1]; a
          [1]; 1; a
          [{'x':1}]; [{'x':false}]; a[].x
          """)
  void aConflictNamesTheKeyAndAnOptionThatMendsIt(String usual, String odd, String key) {
    for (int before : new int[] {1, MANY}) {
      String text = json("{'a':" + usual + "}").repeat(before) + json("{'a':" + odd + "}");
      String type = key.equals("a") ? "VARCHAR" : "JSON";
      assertThatThrownBy(() -> rows(table(text, SMALL_SAMPLE)))
          .hasMessageContainingAll(
              "t.jsonl, line %d: the key %s has".formatted(before + 1, key),
              "types = {'a': '" + type + "'}");
      assertThat(rows(table(text, Map.of("types", Map.of("a", type)))))
          .endsWith(odd.replaceAll("^'|'$", "").replace('\'', '"'));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "1; 1.5",
        "1; NaN",
        "'2020-03-04'; '03/04/20'",
        "1; 9223372036854775808",
        "'2020-03-04'; '2020-03-04 10:00:00'"
      })
  void aLaterValueIsNeverMadeToFit(String usual, String odd) {
    String text = json("{'a':" + usual + "}").repeat(MANY) + json("{'a':" + odd + "}");
    assertThatThrownBy(() -> rows(table(text, SMALL_SAMPLE)))
        .hasMessageContainingAll("line " + (MANY + 1), json(odd).strip(), "sample_bytes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "é",
        "\u00C0\u0080",
        "\u00ED\u00A0\u0080",
        "\\ud83d",
        "\\ude00\\ud83d",
        "\\ud83dx"
      })
  void whatIsNotTextFailsWhenItIsRead(String bytes) {
    Source table =
        table(json("{'n':1}", "{'n':2,'a':'" + bytes + "'}").getBytes(ISO_8859_1), Map.of());
    assertThat(rows(table, Scans.columns(table).subList(0, 1))).containsExactly("1", "2");
    assertThatThrownBy(() -> rows(table)).hasMessageContaining("t.jsonl, line 2: the key a has");
  }

  @Test
  void nestingHasALimit() {
    int most = (int) Limit.NESTING_DEPTH.most();
    IntFunction<String> nested = depth -> json("{'a':".repeat(depth) + 1 + "}".repeat(depth));
    assertThat(rows(table(nested.apply(most)))).containsExactly(nested.apply(most - 1).strip());
    for (String before : List.of("", json("{'b':1}").repeat(MANY))) {
      assertThatThrownBy(() -> rows(table(before + nested.apply(most + 1), SMALL_SAMPLE)))
          .hasMessageContainingAll("t.jsonl, line", "nesting_depth");
    }
  }

  @Test
  void columnsHaveALimit() {
    String text = lines((int) Limit.COLUMNS.most() + 1, i -> "{'k" + i + "':1}");
    assertThatThrownBy(() -> table(text)).hasMessageContainingAll("t.jsonl", "limit columns");
  }
}
