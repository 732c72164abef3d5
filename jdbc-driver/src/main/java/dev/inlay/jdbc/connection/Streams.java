package dev.inlay.jdbc.connection;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.jdbc.support.SqlErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.sql.SQLException;

/** Reads a parameter's stream at once, so that the statement can run any number of times. */
final class Streams {
  /** As a length: whatever the stream holds. */
  static final long TO_THE_END = Long.MAX_VALUE;

  private static final int CHUNK = 8192;

  private Streams() {}

  static byte[] read(InputStream stream, long length) throws SQLException {
    SqlErrors.checkNotNegative("length", length);
    try {
      return stream.readNBytes(ReadOnlyStatement.saturate(length));
    } catch (IOException e) {
      throw unreadable(e);
    } catch (OutOfMemoryError e) {
      throw SqlErrors.translate(e);
    }
  }

  static String read(Reader reader, long length) throws SQLException {
    SqlErrors.checkNotNegative("length", length);
    StringBuilder text = new StringBuilder();
    char[] chunk = new char[CHUNK];
    try {
      while (text.length() < length) {
        int count = reader.read(chunk, 0, (int) Math.min(CHUNK, length - text.length()));
        if (count < 0) {
          break;
        }
        text.append(chunk, 0, count);
      }
      return text.toString();
    } catch (IOException e) {
      throw unreadable(e);
    } catch (OutOfMemoryError e) {
      throw SqlErrors.translate(e);
    }
  }

  private static SQLException unreadable(IOException cause) {
    return SqlErrors.translate(
        new InlayException(
            ErrorCode.IO, "Cannot read a parameter's stream: " + cause.getMessage(), cause));
  }
}
