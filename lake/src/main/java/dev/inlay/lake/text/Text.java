package dev.inlay.lake.text;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.fetch.StoredInput;
import dev.inlay.lake.storage.StoredFile;
import java.io.BufferedInputStream;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * A file's text: its bytes decompressed, and UTF-16 turned into UTF-8. Offsets count these bytes,
 * with any byte order mark. An encoding that extends ASCII is left for the syntax to deal with.
 *
 * @param wide the kind of UTF-16, or null
 */
public record Text(StoredFile file, Compression compression, @Nullable Charset wide) {
  private static final int BUFFER_BYTES = 64 << 10;

  /** Whether offsets are the file's own, so that a record can be read by itself. */
  public boolean isAddressable() {
    return compression == Compression.NONE && wide == null;
  }

  /** Why it is not addressable, as in "it is compressed". */
  public String obstacle() {
    return compression == Compression.NONE ? "it is UTF-16" : "it is compressed";
  }

  /** All of the text. */
  public TextInput open(QueryContext context) {
    return open(StoredInput.of(file, context));
  }

  /** The text of these stored bytes, which it closes. */
  public TextInput open(InputStream stored) {
    return new TextInput(
        file,
        stored,
        () -> {
          InputStream plain =
              isAddressable()
                  ? stored
                  : compression.open(new BufferedInputStream(stored, BUFFER_BYTES), BUFFER_BYTES);
          return wide == null ? plain : new Transcoder(plain, wide);
        });
  }

  /** The number of the line that holds an offset. It reads up to there, so it is for errors. */
  public long lineAt(long offset, QueryContext context) {
    byte[] buffer = new byte[BUFFER_BYTES];
    long line = 1;
    byte previous = 0;
    try (TextInput input = open(context)) {
      for (long left = offset; left > 0; left -= buffer.length) {
        context.cancellation().check();
        int count = input.read(buffer, 0, (int) Math.min(left, buffer.length));
        for (int i = 0; i < count; i++) {
          line += buffer[i] == '\r' || (buffer[i] == '\n' && previous != '\r') ? 1 : 0;
          previous = buffer[i];
        }
      }
    }
    return line;
  }

  /** The start of a message, as in "a.csv, line 7". */
  public String place(long offset, QueryContext context) {
    return file.path() + ", line " + lineAt(offset, context);
  }
}
