package dev.inlay.adapter.model;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.storage.StorageKey;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads JSON as Calcite does, with comments, bare keys and single quotes, and keeps its lines. */
final class Json {
  private static final int MAX_TOKENS = 1_000_000;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxTokenCount(MAX_TOKENS).build())
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .build();

  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private final JsonParser parser;

  /** The last key that was come to, for the parser's complaints. */
  private Place reached;

  private Json(JsonParser parser, Place start) {
    this.parser = parser;
    this.reached = start;
  }

  static Node read(byte[] bytes, String file) {
    Place start = new Place(file, "", 1);
    try (JsonParser parser = FACTORY.createParser(decode(bytes, start))) {
      return new Json(parser, start).document();
    } catch (IOException e) {
      throw new InlayException(ErrorCode.IO, "Cannot read " + file, e);
    }
  }

  private Node document() throws IOException {
    try {
      if (parser.nextToken() == null) {
        throw reached.mistake("The model is empty");
      }
      Node root = value(here(reached));
      if (parser.nextToken() != null) {
        throw here(root.place()).mistake("There is more text after the end of the model");
      }
      return root;
    } catch (JsonProcessingException e) {
      // What follows these words is about the parser's own settings.
      String problem =
          e.getOriginalMessage()
              .replaceFirst("(?s)( \\((start marker|for \\w+ start)|: enable).*", "")
              .replaceFirst(", from `StreamReadConstraints[^`]*`", "");
      throw reached
          .onLine(parser.currentLocation().getLineNr())
          .mistake(
              StorageKey.namesSecret(parser.currentName())
                      || CatalogTables.namesSecret(parser.currentName())
                  ? "Invalid JSON at " + parser.currentName()
                  : "Invalid JSON: " + problem);
    }
  }

  private Node value(Place place) throws IOException {
    reached = place;
    Object value =
        switch (parser.currentToken()) {
          case START_OBJECT -> members(place);
          case START_ARRAY -> items(place);
          case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
          case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
          case VALUE_NULL -> null;
          default -> parser.getText();
        };
    return new Node(value, place);
  }

  private Node.Members members(Place object) throws IOException {
    Map<String, Node> members = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      reached = here(object.member(key));
      if (members.containsKey(key)) {
        throw reached.mistake("The key '" + key + "' is given twice");
      }
      parser.nextToken();
      members.put(key, value(reached));
    }
    return new Node.Members(members);
  }

  private Node[] items(Place list) throws IOException {
    List<Node> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(here(list.item(items.size()))));
    }
    return items.toArray(new Node[0]);
  }

  private Place here(Place place) {
    return place.onLine(parser.currentTokenLocation().getLineNr());
  }

  private static String decode(byte[] bytes, Place start) {
    Charset charset = charsetOf(bytes);
    CharBuffer decoded = CharBuffer.allocate(bytes.length);
    boolean failed = charset.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError();
    String text = decoded.flip().toString();
    if (failed) {
      int line = (int) (text + "?").lines().count();
      throw start.onLine(line).mistake("The text is not " + charset + ". Save the file as UTF-8");
    }
    return text.indexOf(BYTE_ORDER_MARK) == 0 ? text.substring(1) : text;
  }

  /** A model starts with a mark or with ASCII, so its first two bytes tell UTF-16 from UTF-8. */
  private static Charset charsetOf(byte[] bytes) {
    if (bytes.length >= 2 && (bytes[0] == (byte) 0xFF || bytes[1] == 0)) {
      return StandardCharsets.UTF_16LE;
    }
    return bytes.length >= 2 && (bytes[0] == (byte) 0xFE || bytes[0] == 0)
        ? StandardCharsets.UTF_16BE
        : StandardCharsets.UTF_8;
  }
}
