package dev.inlay.jdbc.support;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.storage.Secrets;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLWarning;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the only kind of exception that leaves the driver. */
public final class SqlErrors {
  private static final String WARNING = "01000";
  private static final String NO_CONNECTION = "08003";
  private static final String NO_SUCH_INDEX = "07009";
  private static final String BAD_CURSOR_STATE = "24000";
  private static final String BAD_CALL_SEQUENCE = "HY010";

  /** A message may quote a name or a value of any size, and ends up in the application's log. */
  private static final int LONGEST_MESSAGE = 4000;

  private SqlErrors() {}

  /** Runs code below the driver, which knows nothing of {@link SQLException}. */
  public static <T extends @Nullable Object> T call(Supplier<T> work) throws SQLException {
    try {
      return work.get();
    } catch (RuntimeException | Error e) {
      throw translate(e);
    }
  }

  public static void run(Runnable work) throws SQLException {
    try {
      work.run();
    } catch (RuntimeException | Error e) {
      throw translate(e);
    }
  }

  /** Takes errors too: Calcite throws AssertionError, and deep SQL overflows the stack. */
  public static SQLException translate(Throwable failure) {
    if (failure instanceof InlayException known) {
      return of(known.code(), known.getMessage(), known);
    }
    if (failure instanceof StackOverflowError) {
      return of(ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply", failure);
    }
    if (failure instanceof OutOfMemoryError) {
      return of(
          ErrorCode.OUT_OF_MEMORY, "The JVM ran out of memory: " + failure.getMessage(), failure);
    }
    String summary = failure.toString().lines().findFirst().orElse("");
    return of(ErrorCode.INTERNAL, "Internal error in Inlay: " + summary, failure);
  }

  public static SQLException of(ErrorCode code, String message) {
    return of(code, message, null);
  }

  public static SQLFeatureNotSupportedException unsupported(String feature) {
    return new SQLFeatureNotSupportedException(
        "Inlay does not support " + feature, ErrorCode.UNSUPPORTED.sqlState());
  }

  public static SQLException invalidArgument(String message) {
    return of(ErrorCode.INVALID_ARGUMENT, message);
  }

  public static void checkNotNegative(String what, long value) throws SQLException {
    if (value < 0) {
      throw invalidArgument("The " + what + " cannot be negative: " + value);
    }
  }

  /** Checks an argument that must be one of JDBC's constants. */
  public static void checkOneOf(String what, int value, int... allowed) throws SQLException {
    if (Arrays.stream(allowed).noneMatch(constant -> constant == value)) {
      throw invalidArgument("There is no " + what + " " + value);
    }
  }

  public static void checkNoTypeMap(@Nullable Map<String, Class<?>> typeMap) throws SQLException {
    if (typeMap != null && !typeMap.isEmpty()) {
      throw unsupported("custom type maps");
    }
  }

  /** Checks a position that JDBC counts from 1, and returns it counted from 0. */
  public static int checkIndex(String what, int index, int count) throws SQLException {
    if (index < 1 || index > count) {
      String range = count == 0 ? "there are none" : "they are numbered from 1 to " + count;
      throw new SQLException("There is no " + what + " " + index + ": " + range, NO_SUCH_INDEX);
    }
    return index - 1;
  }

  public static SQLWarning warning(String message) {
    return new SQLWarning(Secrets.hide(message), WARNING);
  }

  public static SQLException connectionClosed() {
    return new SQLNonTransientConnectionException("The connection is closed", NO_CONNECTION);
  }

  public static SQLException cursorState(String message) {
    return new SQLException(message, BAD_CURSOR_STATE);
  }

  /** For a call that is not allowed on this object, or not now. */
  public static SQLException misuse(String message) {
    return new SQLException(message, BAD_CALL_SEQUENCE);
  }

  /** A cause cannot be reworded, so one that shows a secret leaves only its stack. */
  private static @Nullable Throwable withoutSecrets(@Nullable Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (!Secrets.hide(cause.toString()).equals(cause.toString())) {
        Throwable stack = new RuntimeException(Secrets.hide(cause.toString()));
        stack.setStackTrace(cause.getStackTrace());
        return stack;
      }
    }
    return failure;
  }

  /** Keeps both ends, where the cause and the place are. */
  private static String shorten(String message) {
    int half = LONGEST_MESSAGE / 2;
    return message.length() <= LONGEST_MESSAGE
        ? message
        : message.substring(0, half) + "..." + message.substring(message.length() - half);
  }

  private static SQLException of(ErrorCode code, String text, @Nullable Throwable failure) {
    String message = shorten(Secrets.hide(text));
    Throwable cause = withoutSecrets(failure);
    String state = code.sqlState();
    if (code == ErrorCode.TIMEOUT) {
      return new SQLTimeoutException(message, state, cause);
    }
    return switch (state.substring(0, 2)) {
      case "08" -> new SQLNonTransientConnectionException(message, state, cause);
      case "0A" -> new SQLFeatureNotSupportedException(message, state, cause);
      case "22" -> new SQLDataException(message, state, cause);
      case "40" -> new SQLTransactionRollbackException(message, state, cause);
      case "42" -> new SQLSyntaxErrorException(message, state, cause);
      default -> new SQLException(message, state, cause);
    };
  }
}
