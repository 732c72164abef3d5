package dev.inlay.console.shell;

import dev.inlay.console.output.TerminalText;
import dev.inlay.jdbc.support.SpreadsheetText;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.Types;
import java.util.function.UnaryOperator;

/**
 * Shows a result to sqlline's own formats as text with control characters escaped. So they print
 * each value as Inlay's formats do, and no value can pass for a line or a field of their layout.
 */
final class EscapedRows {
  private EscapedRows() {}

  /** A {@code guarded} result keeps a spreadsheet from running its text as a formula. */
  static ResultSet of(ResultSet rows, boolean guarded) {
    UnaryOperator<String> spelling =
        guarded ? text -> SpreadsheetText.of(TerminalText.escape(text)) : TerminalText::escape;
    return escaping(ResultSet.class, rows, spelling);
  }

  private static <T> T escaping(Class<T> type, T target, UnaryOperator<String> spelling) {
    return type.cast(
        Proxy.newProxyInstance(
            EscapedRows.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (method.getName().equals("getColumnType")) {
                return Types.VARCHAR;
              }
              try {
                Object result = method.invoke(target, arguments);
                if (result instanceof ResultSetMetaData columns) {
                  return escaping(ResultSetMetaData.class, columns, spelling);
                }
                return result instanceof String text ? spelling.apply(text) : result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
