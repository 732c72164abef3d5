package dev.inlay.lake.text.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.testkit.Scans;
import dev.inlay.lake.text.TextFixture;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Random files, against a parser that goes a character at a time. */
class RandomCsvTest extends TextFixture {
  private static final int SEEDS = Integer.getInteger("inlay.csvFiles", 60);
  private static final int[] ALPHABET = "abc ,;\t|\"\"'\\\n\r#é😀".codePoints().toArray();
  private static final List<String> BREAKS = List.of("\n", "\r\n", "\r");

  RandomCsvTest() {
    super(Csv.COMMAS);
  }

  @Test
  void agreesWithANaiveParser() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      char separator = ",;\t|".charAt(random.nextInt(4));
      char escape = random.nextBoolean() ? '"' : '\\';
      int width = 2 + random.nextInt(5);
      StringBuilder text = new StringBuilder();
      List<Integer> recordEnds = new ArrayList<>(List.of(0));
      for (int rows = seed == 0 ? 40_000 : 1 + random.nextInt(40); rows > 0; rows--) {
        text.append('x');
        for (int column = 1; column < width; column++) {
          text.append(separator).append(field(random, separator, escape));
        }
        recordEnds.add(text.append(BREAKS.get(random.nextInt(3))).length());
      }
      Map<String, ?> options =
          Map.of(
              "delim",
              "" + separator,
              "escape",
              "" + escape,
              "auto_detect",
              false,
              "columns",
              Collections.nCopies(width, "text"));

      Scans.assertSameRows(
          Scans.rows(table(text.toString(), options)), parse(text + "\0", separator, escape), seed);

      int length = 1 + random.nextInt(text.length());
      int whole = text.charAt(length - 1) == '\r' ? length - 1 : length;
      byte[] bytes = (text + " ".repeat(8)).replace("😀", "éé").getBytes(ISO_8859_1);
      for (int comment : new int[] {Dialect.NONE, '#'}) {
        Dialect dialect =
            new Dialect(separator, '"', escape == '"' ? Dialect.NONE : escape, comment);
        assertThat(dialect.cut(bytes, length))
            .as("seed %d", seed)
            .isEqualTo(recordEnds.stream().filter(end -> end <= whole).reduce(0, Math::max));
      }
    }
  }

  @Test
  void doublesAreRoundedAsJavaRoundsThem() {
    Random random = new Random(1);
    List<String> texts = new ArrayList<>(List.of("0.5", "9007199254740993", "4503599627370497.5"));
    for (int i = 0; i < 300 * SEEDS; i++) {
      long digits = random.nextLong() >> random.nextInt(16);
      texts.add(BigDecimal.valueOf(digits, random.nextInt(26)).toPlainString());
    }

    Scans.assertSameRows(
        Scans.rows(table("n\n" + String.join("\n", texts))),
        texts.stream().map(text -> List.<Object>of(Double.parseDouble(text))).toList(),
        "doubles");
  }

  private static String field(Random random, char separator, char escape) {
    StringBuilder value = new StringBuilder();
    for (int length = random.nextInt(12); length > 0; length--) {
      value.appendCodePoint(ALPHABET[random.nextInt(ALPHABET.length)]);
    }
    String text = value.toString();
    boolean mayBeBare =
        !text.stripLeading().startsWith("\"")
            && text.chars().noneMatch(each -> each == separator || each == '\n' || each == '\r');
    if (mayBeBare && random.nextBoolean()) {
      return text;
    }
    String escaped = escape == '"' ? text : text.replace("\\", "\\\\");
    return '"' + escaped.replace("\"", escape + "\"") + '"';
  }

  /** The text ends in a NUL, so that there is always a next character. */
  private static List<List<Object>> parse(String text, char separator, char escape) {
    List<List<Object>> rows = new ArrayList<>();
    List<Object> row = new ArrayList<>();
    for (int at = 0; at < text.length() - 1; at++) {
      StringBuilder value = new StringBuilder();
      boolean quoted = text.charAt(at) == '"';
      if (quoted) {
        for (at++; text.charAt(at) != '"' || text.charAt(at + 1) == '"'; at++) {
          at += text.charAt(at) == escape ? 1 : 0;
          value.append(text.charAt(at));
        }
        at++;
      }
      while ((separator + "\r\n").indexOf(text.charAt(at)) < 0) {
        value.append(text.charAt(at++));
      }
      row.add(quoted || !value.isEmpty() ? Bytes.utf8(value.toString()) : null);
      if (text.charAt(at) != separator) {
        at += text.startsWith("\r\n", at) ? 1 : 0;
        rows.add(row);
        row = new ArrayList<>();
      }
    }
    return rows;
  }
}
