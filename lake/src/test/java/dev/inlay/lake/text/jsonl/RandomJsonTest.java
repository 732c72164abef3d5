package dev.inlay.lake.text.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.testkit.Scans;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.Compression;
import dev.inlay.lake.text.Syntax;
import dev.inlay.lake.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random records, sound and damaged, mean what Jackson says. {@code -Dinlay.seeds} runs more. */
class RandomJsonTest extends JsonlFixture {
  private static final JsonFactory JACKSON = new JsonFactory();
  private static final List<String> KEYS =
      List.of(
          "a", "ab", "", "é", "k\"\\", "id_12", "fourteen_bytes", "a key longer than two words");
  private static final int[] CHARACTERS = "ab \"\\/\n\t\0{}[],:é€😀\u007F".codePoints().toArray();
  private static final List<DataType> SCALARS =
      List.of(SimpleType.BOOLEAN, SimpleType.BIGINT, SimpleType.DOUBLE, SimpleType.VARCHAR);

  private final Random random = new Random();

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("inlay.seeds", 25));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void valuesAgree(int seed) throws IOException {
    random.setSeed(31L * seed);
    StructType type = struct(3);
    List<String> lines = Stream.generate(() -> object(type)).limit(300).toList();
    Source table = table(String.join("\n", lines));
    List<List<Object>> expected = new ArrayList<>();
    for (String line : lines) {
      try (JsonParser parser = JACKSON.createParser(line)) {
        parser.nextToken();
        expected.add(fields(parser, table.columns()));
      }
    }
    Scans.assertSameRows(Scans.rows(table), expected, table.columns());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void bothRefuseTheSameLines(int seed) {
    random.setSeed(31L * seed);
    Text text = new Text(file(write("t.jsonl", new byte[1])), Compression.NONE, null);
    Syntax syntax =
        new JsonSyntax(
            JsonOptions.DEFAULTS, List.of(), new FieldNames(List.of()), Set.of(), Map.of(), 0, 1);
    for (int round = 0; round < 100; round++) {
      String sound = object(struct(2));
      int at = random.nextInt(sound.length());
      String noise = "{}[]\",:\\u0-.e ";
      String damaged =
          sound.substring(0, at)
              + (random.nextBoolean() ? "" : noise.charAt(random.nextInt(noise.length())))
              + sound.substring(at + random.nextInt(2));
      // The sound line comes first, so that the damaged one meets its predictions.
      byte[] bytes = (sound + "\n" + damaged + "\n").getBytes(UTF_8);
      Chunk chunk =
          new Chunk(
              text, Arrays.copyOf(bytes, bytes.length + Long.BYTES), bytes.length, 0, context);
      Throwable refusal =
          catchThrowableOfType(InlayException.class, () -> syntax.parse(chunk, List.of()));
      assertThat(refusal == null).as(damaged).isEqualTo(isOneObject(damaged));
    }
  }

  private static boolean isOneObject(String line) {
    try (JsonParser parser = JACKSON.createParser(line)) {
      return parser.nextToken() == JsonToken.START_OBJECT
          && parser.skipChildren().nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  private static List<Object> fields(JsonParser parser, List<Field> fields) throws IOException {
    List<String> names = fields.stream().map(Field::name).toList();
    Object[] values = new Object[fields.size()];
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      int field = names.indexOf(parser.currentName());
      parser.nextToken();
      values[field] = read(parser, fields.get(field).type());
    }
    return Arrays.asList(values);
  }

  private static Object read(JsonParser parser, DataType type) throws IOException {
    return switch (parser.currentToken()) {
      case VALUE_NULL -> null;
      case VALUE_TRUE -> 1L;
      case VALUE_FALSE -> 0L;
      case VALUE_STRING -> Bytes.utf8(parser.getText());
      case START_OBJECT ->
          fields(parser, type instanceof StructType struct ? struct.fields() : List.of());
      case START_ARRAY -> {
        List<Object> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(read(parser, ((ListType) type).element()));
        }
        yield elements;
      }
      default ->
          type == SimpleType.BIGINT
              ? (Object) parser.getLongValue()
              : (Object) parser.getDoubleValue();
    };
  }

  private StructType struct(int depth) {
    List<String> keys = new ArrayList<>(KEYS);
    Collections.shuffle(keys, random);
    return new StructType(
        keys.stream()
            .limit(random.nextInt(1, 6))
            .map(key -> new Field(key, type(depth - 1)))
            .toList());
  }

  private DataType type(int depth) {
    return switch (depth == 0 ? 2 : random.nextInt(5)) {
      case 0 -> struct(depth);
      case 1 -> new ListType(type(depth - 1));
      default -> SCALARS.get(random.nextInt(SCALARS.size()));
    };
  }

  private String object(StructType type) {
    List<Field> fields = new ArrayList<>(type.fields());
    if (random.nextInt(4) == 0) {
      fields.add(fields.get(0));
      Collections.shuffle(fields, random);
      fields.removeIf(field -> random.nextInt(3) == 0);
    }
    return fields.stream()
        .map(field -> spaced(string(field.name())) + ":" + spaced(value(field.type())))
        .collect(Collectors.joining(",", spaced("{"), spaced("}")));
  }

  private String value(DataType type) {
    if (random.nextInt(8) == 0) {
      return "null";
    }
    if (type instanceof StructType struct) {
      return object(struct);
    }
    if (type instanceof ListType list) {
      return Stream.generate(() -> spaced(value(list.element())))
          .limit(random.nextInt(4))
          .collect(Collectors.joining(",", spaced("["), "]"));
    }
    return switch ((SimpleType) type) {
      case BOOLEAN -> Boolean.toString(random.nextBoolean());
      case BIGINT -> Long.toString(random.nextLong() >> random.nextInt(Long.SIZE));
      case DOUBLE -> Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(-9, 20)));
      default ->
          string(
              random
                  .ints(random.nextInt(20), 0, CHARACTERS.length)
                  .mapToObj(i -> Character.toString(CHARACTERS[i]))
                  .collect(Collectors.joining()));
    };
  }

  private String string(String text) {
    StringBuilder out = new StringBuilder("\"");
    for (int point : text.codePoints().toArray()) {
      if (point < ' ' || random.nextInt(40) == 0) {
        for (char unit : Character.toChars(point)) {
          out.append("\\u").append(HexFormat.of().toHexDigits(unit));
        }
      } else {
        out.append(point == '"' || point == '\\' ? "\\" : "").appendCodePoint(point);
      }
    }
    return out.append('"').toString();
  }

  private String spaced(String token) {
    return random.nextInt(12) > 0 ? token : " " + token + "\t ".repeat(random.nextInt(2));
  }
}
