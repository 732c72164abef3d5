package dev.inlay.lake.text.jsonl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.type.SimpleType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which types a sample gives, and what is read in them. */
class JsonTypesTest extends JsonlFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          true; null; BOOLEAN; true; NULL
          -9223372036854775808; 9223372036854775807; BIGINT; -9223372036854775808; 9223372036854775807
          1; 9223372036854775808; DECIMAL(38,0); 1; 9223372036854775808
          0; -1234567890123456789012345678901234567890; DECIMAL(40,0); 0; -1234567890123456789012345678901234567890
          0.25; 18446744073709551615; DECIMAL(38,2); 0.25; 18446744073709551615.00
          1; 2.5E-1; DOUBLE; 1.0; 0.25
          NaN; -Infinity; DOUBLE; NaN; -Infinity
          '2020-02-29'; null; DATE; 2020-02-29; NULL
          '2020-02-29'; '2021-02-29'; VARCHAR; 2020-02-29; 2021-02-29
          '2020-02-29'; '2020-03-01T10:11:12.5'; TIMESTAMP; 2020-02-29 00:00:00; 2020-03-01 10:11:12.5
          '2020-03-01T00:00:00Z'; '2020-03-01 00:30:00+01:00'; TIMESTAMP WITH TIME ZONE; 2020-03-01 00:00:00+00; 2020-02-29 23:30:00+00
          '2020-03-01 00:00:00.123456789'; null; TIMESTAMP(9); 2020-03-01 00:00:00.123456789; NULL
          '10:11:12'; '23:59:59.25'; TIME; 10:11:12; 23:59:59.25
          '10:11:12'; '2020-03-01'; VARCHAR; 10:11:12; 2020-03-01
          '007'; '1'; VARCHAR; 007; 1
          null; null; VARCHAR; NULL; NULL
          []; [ ]; VARCHAR[]; []; []
          []; [[1], null, [2.5, null]]; DOUBLE[][]; []; [[1.0],null,[2.5,null]]
          {}; { }; MAP(VARCHAR, VARCHAR); {}; {}
          {'x': 1}; {'y': {'z': true}}; STRUCT(x BIGINT, y STRUCT(z BOOLEAN)); {"x":1,"y":null}; {"x":null,"y":{"z":true}}
          """)
  void twoValuesGiveAType(String first, String second, String type, String one, String two) {
    Source table = table(json("{'a':" + first + "}", "{'a':" + second + "}"));
    assertThat(types(table)).isEqualTo("a " + type);
    assertThat(rows(table)).containsExactly(one, two);
  }

  @Test
  void keysMayBeInAnyOrderMissingRepeatedEscapedOrInAnotherCase() {
    Source table =
        table(json("{'a':1,'b':2}", "{'b':3,'a':4}", "{}", "{'a':5,'a':6}", "{'\\u0061':7,'B':8}"));
    assertThat(types(table)).isEqualTo("a BIGINT, b BIGINT");
    assertThat(rows(table)).containsExactly("1|2", "4|3", "NULL|NULL", "6|NULL", "7|8");
    assertThat(context.warnings().messages()).isEmpty();
  }

  @Test
  void spellingsThatMeetInARecordAreTwoColumns() {
    Source table = table(json("{'a':1,'A':2,'':3}", "{'A':4}"));
    assertThat(types(table)).isEqualTo("a BIGINT, A BIGINT,  BIGINT");
    assertThat(rows(table)).containsExactly("1|2|3", "NULL|4|NULL");
  }

  @Test
  void aSecondSpellingAfterTheSampleDoesNotHideTheFirst() {
    String text = json("{'a':1}").repeat(MANY) + json("{'A':2,'a':3}", "{'a':4,'A':5}");
    assertThat(rows(table(text, SMALL_SAMPLE))).endsWith("3", "4");
    assertThat(context.warnings().messages()).singleElement().asString().contains("a key A ");
  }

  @Test
  void everyEscapeIsDecoded() {
    String escaped = "\\'\\\\\\/\\b\\f\\n\\r\\t\\u0000\\u00e9\\u20AC\\ud83d\\ude00é";
    assertThat(rows(table(json("{'a':'" + escaped + "'}", "{'a':''}"))))
        .containsExactly("\"\\/\b\f\n\r\t\0é€😀é", "");
  }

  @ParameterizedTest
  @ValueSource(ints = {300, MANY, 100_100})
  void keysThatAreDataMakeAMap(int keys) {
    Source table =
        table(
            lines(keys, i -> "{'m':{'k%d':%d}}".formatted(i, i))
                + json("{'m':{'x':1,'y':0.5,'x':2}}"));
    assertThat(types(table)).isEqualTo("m MAP(VARCHAR, DOUBLE)");
    assertThat(rows(table)).startsWith("{\"k0\":0.0}").endsWith("{\"x\":2.0,\"y\":0.5}");
  }

  @Test
  void theSampleWidensWhatTheHeadOfTheFileShows() {
    Source table =
        table(
            json("{'n':1,'d':'2020-03-04','s':{},'l':[]}").repeat(MANY)
                + json("{'n':1.5,'d':'soon','s':{'x':true},'l':[2],'late':3}"));
    assertThat(types(table))
        .isEqualTo("n DOUBLE, d VARCHAR, s STRUCT(x BOOLEAN), l BIGINT[], late BIGINT");
    assertThat(rows(table))
        .startsWith("1.0|2020-03-04|{\"x\":null}|[]|NULL")
        .endsWith("1.5|soon|{\"x\":true}|[2]|3");
  }

  @Test
  void whatWasNullThroughoutTheSampleKeepsAnyValueAsText() {
    String text = json("{'a':null}").repeat(MANY) + json("{'a':[1, '\\n']}", "{'a':'\\u0078'}");
    assertThat(rows(table(text, SMALL_SAMPLE))).endsWith("[1, \"\\n\"]", "x");
    assertThat(context.warnings().messages())
        .singleElement()
        .asString()
        .contains("t.jsonl: the key a has an array");
  }

  @Test
  void aKeyAfterTheSampleGivesAWarning() {
    String text = json("{'s':{'x':1}}").repeat(MANY) + json("{'s':{'y':1},'late':2}");
    assertThat(rows(table(text, SMALL_SAMPLE))).hasSize(MANY + 1);
    assertThat(context.warnings().messages())
        .allMatch(message -> message.contains("t.jsonl") && message.contains("sample_bytes"))
        .map(message -> message.replaceAll(".* a key (\\S+) .*", "$1"))
        .containsExactly("late", "s.y");
  }

  @Test
  void aFieldOfAStructIsReadByItself() {
    Source table =
        table(
            json("{'s':{'t':{'x':1},'u':'\\ud800'}}", "{'s':{'t':{'x':2}},'s':{'t':null}}", "{}"));
    ScanColumn field = new ScanColumn(List.of(0, 0, 0), "x", SimpleType.BIGINT);
    assertThat(rows(table, List.of(field))).containsExactly("1", "NULL", "NULL");
  }

  @Test
  void aRecordMayBeLongerThanTheSampleAndThanAChunk() {
    String text = "é".repeat(400_000);
    assertThat(rows(table(json("", "{'a':'" + text + "'}", "{'a':'b'}"), SMALL_SAMPLE)))
        .containsExactly(text, "b");
  }
}
