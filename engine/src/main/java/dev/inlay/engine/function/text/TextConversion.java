package dev.inlay.engine.function.text;

import static dev.inlay.engine.type.SimpleType.BIGINT;
import static dev.inlay.engine.type.SimpleType.VARBINARY;
import static dev.inlay.engine.type.SimpleType.VARCHAR;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.function.kernel.Binding;
import dev.inlay.engine.function.kernel.CallSite;
import dev.inlay.engine.function.kernel.Kernel;
import dev.inlay.engine.function.kernel.Row;
import dev.inlay.engine.function.kernel.ScalarFunction;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.vector.ValueSize;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Respelling, splitting and encoding text. */
public enum TextConversion implements ScalarFunction {
  INITCAP("initcap(text)", "Each run of letters and digits in lower case, after a capital."),
  TRANSLATE(
      "translate(text, from, to)",
      "Replaces each character of `from` with the one in its place in `to`, or with nothing."),
  SPLIT(
      "string_split str_split string_to_array split(text, separator)",
      "The parts, as a list. An empty separator gives the characters."),
  LOCATE(
      "locate(part, text[, start])", "Where the part first starts, at or after the start, or 0."),
  LEVENSHTEIN(
      "levenshtein(text, other)",
      "How many bytes must be added, dropped or changed to make one the other."),
  SOUNDEX(
      "soundex(text)",
      "The four-character American Soundex code, or empty text if there is no letter from A to Z."),
  DIFFERENCE("difference(text, other)", "In how many places their Soundex codes agree."),
  ENCODE("encode(text)", "The UTF-8 bytes."),
  BASE64("base64 to_base64(bytes)", "Text or a binary value in Base64."),
  FROM_BASE64("from_base64(text)", "The binary value that Base64 spells."),
  URL_ENCODE("url_encode(text)", "With percent escapes for all but letters, digits and `-_.~`."),
  URL_DECODE("url_decode(text)", "Without percent escapes.");

  /** The digit of each letter. A vowel parts equal digits, and H and W do not. */
  private static final String SOUNDS = "0123012-02245501262301-202";

  private final String usage;
  private final String description;

  TextConversion(String usage, String description) {
    this.usage = usage;
    this.description = description;
  }

  @Override
  public String usage() {
    return usage;
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public Binding bind(CallSite call) {
    switch (this) {
      case TRANSLATE -> call.expect(VARCHAR, VARCHAR, VARCHAR);
      case SPLIT, LEVENSHTEIN, DIFFERENCE -> call.expect(VARCHAR, VARCHAR);
      case LOCATE -> call.expect(2, VARCHAR, VARCHAR, BIGINT);
      case BASE64 -> TextFunction.expectBytes(call);
      default -> call.expect(VARCHAR);
    }
    return switch (this) {
      case INITCAP -> Binding.toText(row -> capitalize(row.text(0)));
      case TRANSLATE -> Binding.toText(row -> translate(row.text(0), row.text(1), row.text(2)));
      case SPLIT -> Binding.byRow(new ListType(VARCHAR), row -> split(row.bytes(0), row.bytes(1)));
      case LOCATE ->
          Binding.byRow(
              BIGINT,
              row ->
                  TextSearch.position(
                      row.bytes(1), row.bytes(0), row.count() == 3 ? row.integer(2) : 1));
      case LEVENSHTEIN -> Binding.byRow(BIGINT, row -> edits(row));
      case SOUNDEX -> Binding.toText(row -> soundex(row.text(0)));
      case DIFFERENCE ->
          Binding.byRow(BIGINT, row -> agreement(soundex(row.text(0)), soundex(row.text(1))));
      case ENCODE -> Binding.strict(VARBINARY, Kernel.IDENTITY);
      case BASE64 -> Binding.toText(row -> Base64.getEncoder().encodeToString(row.bytes(0)));
      case FROM_BASE64 ->
          Binding.byRow(
              VARBINARY,
              row ->
                  decode(
                      row.text(0), "Base64", text -> new Bytes(Base64.getDecoder().decode(text))));
      // Java's two classes are for forms, where a plus is a space.
      case URL_ENCODE ->
          Binding.toText(
              row ->
                  URLEncoder.encode(row.text(0), StandardCharsets.UTF_8)
                      .replace("+", "%20")
                      .replace("*", "%2A")
                      .replace("%7E", "~"));
      case URL_DECODE ->
          Binding.toText(
              row ->
                  decode(
                      row.text(0),
                      "part of a URL",
                      text -> URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8)));
    };
  }

  private static <T> T decode(String text, String notation, Function<String, T> decoder) {
    try {
      return decoder.apply(text);
    } catch (IllegalArgumentException e) {
      throw new InlayException(ErrorCode.INVALID_ARGUMENT, "'" + text + "' is not " + notation, e);
    }
  }

  private static String capitalize(String text) {
    StringBuilder out = new StringBuilder();
    boolean withinWord = false;
    for (int each : text.codePoints().toArray()) {
      out.appendCodePoint(withinWord ? Character.toLowerCase(each) : Character.toUpperCase(each));
      withinWord = Character.isLetterOrDigit(each);
    }
    return out.toString();
  }

  private static String translate(String text, String from, String to) {
    int[] replacements = to.codePoints().toArray();
    StringBuilder out = new StringBuilder();
    for (int each : text.codePoints().toArray()) {
      int at = from.indexOf(each);
      if (at < 0) {
        out.appendCodePoint(each);
      } else if (from.codePointCount(0, at) < replacements.length) {
        out.appendCodePoint(replacements[from.codePointCount(0, at)]);
      }
    }
    return out.toString();
  }

  private static List<Bytes> split(byte[] text, byte[] separator) {
    Needle needle = new Needle(separator);
    List<Bytes> parts = new ArrayList<>();
    for (int from = 0; ; ) {
      int end =
          separator.length == 0
              ? Utf8.forward(text, from, text.length, 1)
              : needle.find(text, from, text.length);
      boolean last = end < 0 || end == text.length;
      parts.add(new Bytes(Arrays.copyOfRange(text, from, last ? text.length : end)));
      if (last) {
        return parts;
      }
      ValueSize.check(parts.size(), ValueSize.ELEMENT_BYTES);
      from = end + separator.length;
    }
  }

  private static long edits(Row row) {
    byte[] to = row.bytes(1);
    int[] costs = IntStream.rangeClosed(0, to.length).toArray();
    for (byte each : row.bytes(0)) {
      if (to.length > StoppableText.SHORT) {
        row.checkCancelled();
      }
      int diagonal = costs[0]++;
      for (int i = 1; i <= to.length; i++) {
        int changed = diagonal + (each == to[i - 1] ? 0 : 1);
        diagonal = costs[i];
        costs[i] = Math.min(changed, Math.min(costs[i], costs[i - 1]) + 1);
      }
    }
    return costs[to.length];
  }

  private static String soundex(String text) {
    StringBuilder code = new StringBuilder();
    char previous = '0';
    for (int i = 0; i < text.length(); i++) {
      char letter = Character.toUpperCase(text.charAt(i));
      if (letter >= 'A' && letter <= 'Z') {
        char sound = SOUNDS.charAt(letter - 'A');
        if (code.isEmpty() || (sound > '0' && sound != previous)) {
          code.append(code.isEmpty() ? letter : sound);
        }
        previous = sound == '-' ? previous : sound;
      }
    }
    return code.isEmpty() ? "" : code.append("000").substring(0, 4);
  }

  private static long agreement(String code, String other) {
    return IntStream.range(0, Math.min(code.length(), other.length()))
        .filter(i -> code.charAt(i) == other.charAt(i))
        .count();
  }
}
