package dev.inlay.lake.text;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a file's text in order, and reports damage by the file's name. */
public final class TextInput implements AutoCloseable {
  private final StoredFile file;
  private final InputStream stored;
  private final Opener opener;
  private @Nullable InputStream text;

  /** A decompressor reads as it is made, so that waits for the first read too. */
  interface Opener {
    InputStream open() throws IOException;
  }

  TextInput(StoredFile file, InputStream stored, Opener opener) {
    this.file = file;
    this.stored = stored;
    this.opener = opener;
  }

  /** Returns how many bytes it read, which is fewer only at the end. */
  public int read(byte[] into, int at, int length) {
    try {
      if (text == null) {
        text = opener.open();
      }
      return text.readNBytes(into, at, length);
    } catch (InlayException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw damage(file, e);
    }
  }

  static InlayException damage(StoredFile file, Exception cause) {
    String problem =
        cause instanceof CharacterCodingException
            ? "it is not valid UTF-16"
            : Objects.requireNonNullElse(cause.getMessage(), "it ends too early");
    return new InlayException(
        ErrorCode.CORRUPT_FILE, file.path() + " is cut short or corrupt: " + problem, cause);
  }

  @Override
  public void close() {
    try {
      (text == null ? stored : text).close();
    } catch (IOException e) {
      throw damage(file, e);
    }
  }
}
