package dev.inlay.lake.text.jsonl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.source.Source;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.TypeNames;
import dev.inlay.lake.format.FormatOptions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonOptionsTest extends JsonlFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          DECIMAL(30,2); 1234567890123456789012.5; 1234567890123456789012.50
          INTEGER; '12'; 12
          REAL; 0.1; 0.1
          BOOLEAN; 'true'; true
          UUID; '00112233-4455-6677-8899-aabbccddeeff'; 00112233-4455-6677-8899-aabbccddeeff
          BLOB; 'a\\\\xFF'; a\\xFF
          VARCHAR; '2020-03-04T10:00:00Z'; 2020-03-04T10:00:00Z
          VARCHAR; 1.50; 1.50
          JSON; 'a\\n'; "a\\n"
          JSON; {'x': [1]}; {"x": [1]}
          MAP(INTEGER, DATE); {'1': '2020-03-04', '2': null}; {"1":"2020-03-04","2":null}
          STRUCT(json VARCHAR, y JSON[]); {'json': 'a', 'y': ['b', 1], 'z': 0}; {"json":"a","y":["\\"b\\"","1"]}
          """)
  void aColumnIsReadInItsDeclaredType(String type, String value, String expected) {
    String text = json("{'other':1,'A':" + value + "}", "{'other':'conflict','a':null}");
    Source table = table(text, Map.of("columns", Map.of("a", type), "auto_detect", false));
    assertThat(table.columns()).containsExactly(new Field("a", TypeNames.parse(type)));
    assertThat(rows(table)).containsExactly(expected, "NULL");
    assertThat(context.warnings().messages()).isEmpty();
  }

  @Test
  void typesLeavesTheOtherColumnsToBeGuessed() {
    Source table = table(json("{'a':1,'b':2,'c':3}"), Map.of("types", Map.of("B", "DOUBLE")));
    assertThat(types(table)).isEqualTo("a BIGINT, B DOUBLE, c BIGINT");
  }

  @Test
  void formatsGiveDatesAndTimestamps() {
    String text =
        json(
            "{'d':'03/04/2020','t':['3.4.20 10:30 +02'],'s':'03/04/2020'}",
            "{'d':'31\\/12\\/2020','t':[null],'s':'soon'}",
            "{'d':'2020-01-02'}");
    Source table =
        table(text, Map.of("dateformat", "%d/%m/%Y", "timestampformat", "%d.%m.%y %H:%M %z"));
    assertThat(types(table)).isEqualTo("d DATE, t TIMESTAMP WITH TIME ZONE[], s VARCHAR");
    assertThat(rows(table))
        .containsExactly(
            "2020-04-03|[\"2020-04-03 08:30:00+00\"]|03/04/2020",
            "2020-12-31|[null]|soon",
            "2020-01-02|NULL|NULL");
  }

  @Test
  void theSampleMayBeCountedInRecords() {
    String text = json("{'a':1}").repeat(100_000) + json("{'b':1}");
    assertThat(types(table(text, Map.of("sample_size", 100_000)))).isEqualTo("a BIGINT");
    assertThat(types(table(text, Map.of("sample_size", -1, "sample_bytes", 1))))
        .isEqualTo("a BIGINT, b BIGINT");
  }

  @Test
  void aBadOptionIsRefusedByName() {
    Map.<String, Object>of("format", "array", "auto_detect", false, "sample_size", 0, "columns", 1)
        .forEach(
            (name, value) ->
                assertThatThrownBy(() -> FormatOptions.apply(Map.of(name, value), Jsonl.FORMAT))
                    .hasMessageStartingWith("The option " + name));
  }
}
