package dev.inlay.lake.text.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.inlay.engine.source.Source;
import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.Scans;
import dev.inlay.lake.text.TextFixture;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One table, saved in each everyday way, gives the same rows and types. */
class CsvVariantsTest extends TextFixture {
  private static final String HEADER = "id,name,price,born,ok,zip\n";
  private static final String BODY =
      """
      1,Zoë,1234.5,2020-03-04,true,01234
      2,"O'Hara ""Al"" Jr",-0.25,1999-12-31,false,98765
      3000,,,,,
      """;
  private static final String CLEAN = HEADER + BODY;
  private static final String TYPES =
      "id BIGINT, name VARCHAR, price DOUBLE, born DATE, ok BOOLEAN, zip VARCHAR";
  private static final List<String> ROWS =
      List.of(
          "1|Zoë|1234.5|2020-03-04|true|01234",
          "2|O'Hara \"Al\" Jr|-0.25|1999-12-31|false|98765",
          "3000|NULL|NULL|NULL|NULL|NULL");

  CsvVariantsTest() {
    super(Csv.COMMAS);
  }

  static Stream<Arguments> variants() {
    String semicolons = CLEAN.replace(',', ';');
    String german = semicolons.replace("1234.5", "1.234,5").replace("0.25", "0,25");
    return Stream.of(
        arguments("clean", CLEAN),
        arguments("semicolons", semicolons),
        arguments("tabs", CLEAN.replace(',', '\t')),
        arguments("bars", CLEAN.replace(',', '|')),
        arguments("CRLF", CLEAN.replace("\n", "\r\n")),
        arguments("CR", CLEAN.replace('\n', '\r')),
        arguments("no final break", CLEAN.strip()),
        arguments("byte order mark", "\uFEFF" + CLEAN),
        arguments("sep=", "sep=;\r\n" + semicolons),
        arguments("title", "People\n" + CLEAN),
        arguments("titles with commas", "People, by id\nMade:,2024-01-01\n\n" + german),
        arguments("many titles", "a b\nc d\ne f\ng h\ni j\n" + CLEAN),
        arguments("padded title", "People,,,,,\n,,,,,\n" + CLEAN),
        arguments("group names", "Who,,What,,,\n" + CLEAN),
        arguments("remarks", "# Made: today\n# By: me, you\n" + CLEAN),
        arguments("empty rows", "\n" + CLEAN.replace("\n", "\n\n  \n,,,,,\n")),
        arguments("trailing separators", CLEAN.replace("\n", ",,\n")),
        arguments("trailing separators in rows", HEADER + BODY.replace("\n", ",\n")),
        arguments("trailing separator in header", HEADER.replace("\n", ",\n") + BODY),
        arguments("spaces after separators", CLEAN.replace(",", ", ")),
        arguments("no space before quotes", CLEAN.replace(",", ", ").replace(", \"", ",\"")),
        arguments("spaced names", HEADER.replace(",", " , ") + BODY.replace("-0.25", " -0.25 ")),
        arguments(
            "quoted numbers", CLEAN.replace("1234.5", "\"1234.5\"").replace("0,,,", "0,,\"\",")),
        arguments("backslashes", CLEAN.replace("\"\"", "\\\"")),
        arguments("stray quotes", CLEAN.replace("\"O'Hara \"\"Al\"\" Jr\"", "O'Hara \"Al\" Jr")),
        arguments("decimal commas", german),
        arguments(
            "spaced thousands", german.replace("1.234", "1 234").replace("3000", "3\u00A0000")),
        arguments("thousands points", german.replace("3000", "3.000")),
        arguments(
            "thousands commas",
            CLEAN.replace("1234.5", "\"1,234.5\"").replace("3000", "\"3,000\"")),
        arguments("exponent", CLEAN.replace("1234.5", "1.2345E+3")),
        arguments("capitals", CLEAN.replace("true", "TRUE").replace("false", "False")),
        dates("04.03.2020", "31.12.1999"),
        dates("04/03/2020", "31/12/1999"),
        dates("3/4/2020", "12/31/1999"),
        dates("3/4/20", "12/31/99"),
        dates("2020/03/04", "1999/12/31"),
        dates("4 Mar 2020", "31 December 1999"),
        dates("04-Mar-20", "31-DEC-99"),
        dates("\"March 4, 2020\"", "\"Friday, Dec 31st, 1999\""));
  }

  private static Arguments dates(String first, String second) {
    return arguments(first, CLEAN.replace("2020-03-04", first).replace("1999-12-31", second));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("variants")
  void readsLikeTheCleanFile(String name, String text) {
    Source table = table(text);

    assertThat(types(table)).isEqualTo(TYPES);
    assertThat(rows(table)).isEqualTo(ROWS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16", "UTF-16LE", "x-UTF-16LE-BOM"})
  void readsEncodings(Charset charset) {
    assertThat(rows(table(CLEAN.getBytes(charset), Map.of()))).isEqualTo(ROWS);
  }

  @Test
  void theFirstAccentMayComeLate() {
    String text = "a,b\n" + "1,plain text\n".repeat(MANY) + "2,Zoë €\n";

    assertThat(rows(table(text.getBytes(Charset.forName("windows-1252")), SMALL_SAMPLE)))
        .endsWith("2|Zoë €");
  }

  /** A tilde ends a line, and in the rows a bar ends a value. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          1,a~2,b              => column0 BIGINT, column1 VARCHAR  => 1|a~2|b
          007,a~008,b          => column0 VARCHAR, column1 VARCHAR => 007|a~008|b
          1,5;2,5~3,5;4        => column0 DOUBLE, column1 DOUBLE   => 1.5|2.5~3.5|4.0
          My data~1,2~3,x      => column0 BIGINT, column1 VARCHAR  => 1|2~3|x
          a,b~x,y              => a VARCHAR, b VARCHAR             => x|y
          Report~a,b~x,y       => a VARCHAR, b VARCHAR             => x|y
          My report~a;b~x;y    => a VARCHAR, b VARCHAR             => x|y
          Report,~,~a,b~x,y    => a VARCHAR, b VARCHAR             => x|y
          ,a,b~x,y,z           => column0 VARCHAR, a VARCHAR, b VARCHAR => x|y|z
          a,A,a_1~1,2,3        => a BIGINT, A_2 BIGINT, a_1 BIGINT => 1|2|3
          land,2019,2020~a,1,2 => land VARCHAR, 2019 BIGINT, 2020 BIGINT => a|1|2
          a,b                  => a VARCHAR, b VARCHAR             => ``
          a,b~1,~2,""~3,"~"    => a BIGINT, b VARCHAR              => 1|NULL~2|~3|~
          a,b~1, x ~2,"y" z    => a BIGINT, b VARCHAR              => 1| x ~2|"y" z
          id,tags~1,a;b;c~2,d;e;f => id BIGINT, tags VARCHAR       => 1|a;b;c~2|d;e;f
          'a','b'~1,'x,''y'    => a BIGINT, b VARCHAR              => 1|x,'y
          'a','b'~1,'x,"y",z'  => a BIGINT, b VARCHAR              => 1|x,"y",z
          a,b~1,"\\"x\\",~y"     => a BIGINT, b VARCHAR              => 1|"x",~y
          ,,~,,                => ``                               => ``
          a,b~1,'t is~2,its'   => a BIGINT, b VARCHAR              => 1|'t is~2|its'
          a,b~1,x~,~2,y~,      => a BIGINT, b VARCHAR              => 1|x~2|y
          a,b~1,x~,~2,y~,~,    => a BIGINT, b VARCHAR              => 1|x~2|y
          a;b~1;x~;~2;y        => a BIGINT, b VARCHAR              => 1|x~2|y
          a,b~1,TRUE~,~2,FALSE => a BIGINT, b BOOLEAN              => 1|true~2|false
          a,b~1,3/14/2020~,    => a BIGINT, b DATE                 => 1|2020-03-14
          a;b~1;WAHR~2;FALSCH  => a BIGINT, b BOOLEAN              => 1|true~2|false
          a;b~1;SAND~2;SAND    => a BIGINT, b VARCHAR              => 1|SAND~2|SAND
          a;b~4. 3. 2020;2020. 03. 04. => a DATE, b DATE           => 2020-03-04|2020-03-04
          a,b~1.994,"1.234,5"  => a BIGINT, b DOUBLE               => 1994|1234.5
          a,b~1,"C:\\"~2,"x"    => a BIGINT, b VARCHAR              => 1|C:\\~2|x
          a\tb~1\t"x~2\ty      => a BIGINT, b VARCHAR              => 1|"x~2|y
          n~1~~3~~             => n BIGINT                         => 1~NULL~3~NULL
          n~1,5~2,25           => n DOUBLE                         => 1.5~2.25
          tags~a;b~c;d         => tags VARCHAR                     => a;b~c;d
          who~Li, A~Wu, B      => who VARCHAR                      => Li, A~Wu, B
          a,b~+4412,1.2.10     => a VARCHAR, b VARCHAR             => +4412|1.2.10
          a,b~10.100.200.100,123 456 => a VARCHAR, b VARCHAR       => 10.100.200.100|123 456
          n~1~9223372036854775808 => n DECIMAL(38,0)               => 1~9223372036854775808
          n~0.5~9223372036854775808 => n VARCHAR                   => 0.5~9223372036854775808
          n~1~NaN~-inf         => n DOUBLE                         => 1.0~NaN~-Infinity
          a,b~1.234,"1,234"    => a DOUBLE, b BIGINT               => 1.234|1234
          a;b~x;1,234          => a VARCHAR, b DOUBLE              => x|1.234
          a,b~x,"1,234"        => a VARCHAR, b BIGINT              => x|1234
          a,b~3/4/2020,13/4/2020 => a DATE, b DATE                 => 2020-04-03|2020-04-13
          a;b~3/4/2020;1,5     => a DATE, b DOUBLE                 => 2020-04-03|1.5
          d~13/1/2020~1/13/2020 => d VARCHAR                       => 13/1/2020~1/13/2020
          d~2020-02-30         => d VARCHAR                        => 2020-02-30
          t~12:05 AM~3:04:05 pm => t TIME                          => 00:05:00~15:04:05
          t~2020-03-04~3/14/2020 1:02 PM => t TIMESTAMP => 2020-03-04 00:00:00~2020-03-14 13:02:00
          t~2020-03-04T10:00:00+0530 => t TIMESTAMP WITH TIME ZONE => 2020-03-04 04:30:00+00
          """)
  void guesses(String text, String types, String rows) {
    Source table = table(text.replace('~', '\n'));

    assertThat(types(table)).isEqualTo(types);
    assertThat(String.join("\n", rows(table))).isEqualTo(rows.replace('~', '\n'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ;  | 03/04/2020 | 13/04/2020 | 2020-04-03 | 2020-04-13
          ;  | 03/04/2020 | 04/13/2020 | 2020-03-04 | 2020-04-13
          ;  | 1.234      | 1.234.567  | 1234       | 1234567
          ;  | 1.234      | 0.5        | 1.234      | 0.5
          ,  | "1,234"    | "0,5"      | 1.234      | 0.5
          """)
  void readsOnUntilSomethingSettlesIt(
      String separator, String open, String clear, String first, String last) {
    String row = "some text that makes the file longer" + separator;
    String text = "a" + separator + "b\n" + (row + open + "\n").repeat(15_000) + row + clear;

    List<String> rows = rows(table(text, SMALL_SAMPLE));

    assertThat(rows.get(0)).endsWith("|" + first);
    assertThat(rows.get(15_000)).endsWith("|" + last);
  }

  @Test
  void aColumnMayBeEmptyInTheHead() {
    Source table =
        table("a;b;c\n" + "some text;;1\n".repeat(MANY) + "x;3/4/2020;1,5\ny;3/14/2020;2");

    assertThat(types(table)).isEqualTo("a VARCHAR, b DATE, c DOUBLE");
    assertThat(rows(table)).endsWith("x|2020-03-04|1.5", "y|2020-03-14|2.0");
  }

  @Test
  void readsFromABucket() {
    byte[] text = (HEADER + BODY.repeat(8000)).getBytes(UTF_8);
    FakeBucket bucket = new FakeBucket(64 << 10).put("t/a.csv", text);

    bucket.put("t/b.csv", CLEAN.replace(',', ';').getBytes(UTF_8));

    List<String> rows = rows(Scans.open(bucket.location(), "t"));

    assertThat(rows).hasSize(3 * 8001).startsWith(ROWS.toArray(String[]::new));
    assertThat(Set.copyOf(rows)).hasSameElementsAs(ROWS);
  }
}
