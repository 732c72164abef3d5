package dev.inlay.lake.text.csv;

import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.text.value.Utf8Check;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Turns the bytes of values into UTF-8. */
final class Encoding {
  private static final Charset WINDOWS = Charset.forName("windows-1252");

  private final @Nullable Charset declared;

  /**
   * Without a charset, each value is UTF-8 if it is valid as such, and else Windows-1252. So it
   * does not matter how late in a file the first accent comes.
   */
  Encoding(@Nullable Charset declared) {
    this.declared = declared;
  }

  /** Whether the bytes can be handed on as they are. */
  boolean isReady(byte[] bytes, int from, int to) {
    if (declared == null || declared.equals(StandardCharsets.UTF_8)) {
      return Utf8Check.isValid(bytes, from, to);
    }
    for (int at = from; at < to; at++) {
      if (bytes[at] < 0) {
        return false;
      }
    }
    return true;
  }

  /** Bytes that are not ready, as UTF-8. Null if they are no text in the declared charset. */
  byte @Nullable [] convert(byte[] bytes, int from, int to) {
    if (declared == null) {
      return Bytes.utf8(new String(bytes, from, to - from, WINDOWS)).array();
    }
    try {
      CharsetDecoder decoder = declared.newDecoder();
      return Bytes.utf8(decoder.decode(ByteBuffer.wrap(bytes, from, to - from)).toString()).array();
    } catch (CharacterCodingException e) {
      return null;
    }
  }
}
