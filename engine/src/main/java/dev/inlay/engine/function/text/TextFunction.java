package dev.inlay.engine.function.text;

import static dev.inlay.engine.type.SimpleType.BIGINT;
import static dev.inlay.engine.type.SimpleType.INTEGER;
import static dev.inlay.engine.type.SimpleType.VARBINARY;
import static dev.inlay.engine.type.SimpleType.VARCHAR;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.function.kernel.Binding;
import dev.inlay.engine.function.kernel.CallSite;
import dev.inlay.engine.function.kernel.Kernels;
import dev.inlay.engine.function.kernel.ScalarFunction;
import dev.inlay.engine.function.nested.ListFunction;
import dev.inlay.engine.function.nested.NestedFunction;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.ValueSize;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;

/** Measuring and making text. */
public enum TextFunction implements ScalarFunction {
  LENGTH(
      "length len char_length character_length(x)",
      "The characters of text, the bytes of a binary value, or the entries of a list or map."),
  OCTET_LENGTH("octet_length strlen(bytes)", "The bytes of text or of a binary value."),
  UPPER("upper ucase(text)", "In upper case."),
  LOWER("lower lcase(text)", "In lower case."),
  JOIN("||(x, y)", "Joins values as text, or two binary values or lists. NULL if either is."),
  CONCAT("concat(x, ...)", "Joins values as text, skipping NULLs."),
  CONCAT_WS(
      "concat_ws(separator, x, ...)", "Joins values as text with a separator, skipping NULLs."),
  REPLACE("replace(text, old, new)", "Replaces every occurrence."),
  LPAD("lpad(text, length[, filler])", "Pads at the start, or cuts, to a length."),
  RPAD("rpad(text, length[, filler])", "Pads at the end, or cuts, to a length."),
  REVERSE("reverse(text)", "The characters in reverse order."),
  REPEAT("repeat(text, count)", "The text that many times."),
  ASCII("ascii(text)", "The first character's code point, or 0."),
  CHR("chr(integer)", "The character with a code point."),
  MD5("md5(bytes)", "The MD5 hash of text or of a binary value, in hexadecimal."),
  SHA1("sha1(bytes)", "The SHA-1 hash of text or of a binary value, in hexadecimal."),
  SHA256("sha256(bytes)", "The SHA-256 hash of text or of a binary value, in hexadecimal."),
  HEX("hex to_hex(x)", "Text, a binary value or an integer in hexadecimal."),
  UNHEX("unhex from_hex(text)", "The binary value that hexadecimal digits spell.");

  /** A result that cannot be longer than this is not measured before it is made. */
  private static final int SURELY_SMALL = 1 << 20;

  private final String usage;
  private final String description;

  TextFunction(String usage, String description) {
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
  public boolean isStrict() {
    return this != CONCAT && this != CONCAT_WS;
  }

  @Override
  public Binding bind(CallSite call) {
    return switch (this) {
      case LENGTH -> length(call);
      case OCTET_LENGTH -> {
        expectBytes(call);
        yield Binding.strict(BIGINT, Kernels.toLongs((inputs, row) -> inputs.bytes(0).length(row)));
      }
      case UPPER, LOWER -> {
        call.expect(VARCHAR);
        LetterCase letters = this == UPPER ? LetterCase.UPPER : LetterCase.LOWER;
        yield Binding.strict(VARCHAR, inputs -> letters.convert(inputs.bytes(0)));
      }
      case JOIN, CONCAT, CONCAT_WS -> {
        call.requireCount(this == CONCAT ? 1 : 2, this == JOIN ? 2 : Integer.MAX_VALUE);
        if (this == JOIN && (call.type(0).isNested() || call.type(1).isNested())) {
          yield ListFunction.joinStrictly(call);
        }
        DataType type =
            this == JOIN && call.type(0) == VARBINARY && call.type(1) == VARBINARY
                ? VARBINARY
                : VARCHAR;
        call.castAll(type);
        yield this == JOIN
            ? Binding.strict(type, inputs -> Concatenation.join(inputs, inputs.nulls(), false))
            : Binding.total(
                type,
                this == CONCAT
                    ? inputs -> Concatenation.join(inputs, null, false)
                    : inputs -> Concatenation.join(inputs, inputs.nulls(0), true));
      }
      case REPLACE -> {
        call.expect(VARCHAR, VARCHAR, VARCHAR);
        yield Binding.toText(row -> replace(row.text(0), row.text(1), row.text(2)));
      }
      case LPAD, RPAD -> {
        call.expect(2, VARCHAR, BIGINT, VARCHAR);
        yield Binding.toText(
            row -> pad(row.text(0), row.integer(1), row.count() == 3 ? row.text(2) : " "));
      }
      case REVERSE -> {
        call.expect(VARCHAR);
        yield Binding.toText(row -> new StringBuilder(row.text(0)).reverse().toString());
      }
      case REPEAT -> {
        call.expect(VARCHAR, BIGINT);
        yield Binding.toText(row -> repeat(row.text(0), row.integer(1)));
      }
      case ASCII -> {
        call.expect(VARCHAR);
        yield Binding.byRow(
            INTEGER, row -> row.text(0).isEmpty() ? 0L : (long) row.text(0).codePointAt(0));
      }
      case CHR -> {
        call.expect(BIGINT);
        yield Binding.toText(row -> character(row.integer(0)));
      }
      case MD5, SHA1, SHA256 -> {
        expectBytes(call);
        yield Binding.toText(row -> HexFormat.of().formatHex(digest().digest(row.bytes(0))));
      }
      case HEX -> hex(call);
      case UNHEX -> {
        call.expect(VARCHAR);
        yield Binding.byRow(VARBINARY, row -> unhex(row.text(0)));
      }
    };
  }

  static void expectBytes(CallSite call) {
    call.requireCount(1, 1);
    call.coerce(0, call.type(0) == VARBINARY ? VARBINARY : VARCHAR);
  }

  private static Binding length(CallSite call) {
    call.requireCount(1, 1);
    if (call.type(0).representation() == Representation.LIST) {
      return NestedFunction.CARDINALITY.bind(call);
    }
    if (call.type(0) == VARBINARY) {
      return OCTET_LENGTH.bind(call);
    }
    call.expect(VARCHAR);
    return Binding.strict(
        BIGINT,
        Kernels.toLongs(
            (inputs, row) -> {
              BytesVector text = inputs.bytes(0);
              return Utf8.count(text.data(), text.starts()[row], text.ends()[row]);
            }));
  }

  private String pad(String text, long length, String filler) {
    int characters = text.codePointCount(0, text.length());
    if (length <= characters) {
      return text.substring(0, text.offsetByCodePoints(0, (int) Math.max(length, 0)));
    }
    if (filler.isEmpty()) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT, "Cannot pad '" + text + "' with empty text");
    }
    long missing = length - characters;
    int each = filler.codePointCount(0, filler.length());
    String padding =
        repeat(filler, missing / each)
            + filler.substring(0, filler.offsetByCodePoints(0, (int) (missing % each)));
    return this == LPAD ? padding + text : text + padding;
  }

  private static String replace(String text, String old, String replacement) {
    if (old.isEmpty()) {
      return text;
    }
    if ((long) text.length() * replacement.length() > SURELY_SMALL) {
      long length = text.length();
      for (int at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + old.length())) {
        length += replacement.length() - old.length();
      }
      ValueSize.check(length);
    }
    return text.replace(old, replacement);
  }

  private static String repeat(String text, long count) {
    if (text.isEmpty() || count <= 0) {
      return "";
    }
    ValueSize.check(count, Bytes.utf8(text).array().length);
    return text.repeat((int) count);
  }

  private static String character(long code) {
    if (code < 0
        || code > Character.MAX_CODE_POINT
        || Character.getType((int) code) == Character.SURROGATE) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT, "No character has the code point " + code);
    }
    return Character.toString((int) code);
  }

  private MessageDigest digest() {
    try {
      return MessageDigest.getInstance(name().replace("SHA", "SHA-"));
    } catch (NoSuchAlgorithmException e) {
      throw new InlayException(ErrorCode.UNSUPPORTED, "This JVM does not offer " + this, e);
    }
  }

  private static Binding hex(CallSite call) {
    if (call.count() == 1 && Types.isExactNumber(call.type(0))) {
      call.expect(BIGINT);
      return Binding.toText(row -> Long.toHexString(row.integer(0)).toUpperCase(Locale.ROOT));
    }
    expectBytes(call);
    return Binding.toText(row -> HexFormat.of().withUpperCase().formatHex(row.bytes(0)));
  }

  private static Bytes unhex(String digits) {
    if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
      throw new InlayException(ErrorCode.INVALID_ARGUMENT, "'" + digits + "' is not hexadecimal");
    }
    return new Bytes(HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits));
  }
}
