package dev.inlay.planner.dialect.operator;

import static java.util.Objects.requireNonNullElse;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.error.Suggestions;
import dev.inlay.planner.rel.StoredNames;
import java.util.Collection;
import java.util.function.Supplier;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Makes the errors that point at a place in a statement. */
public final class Errors {
  private Errors() {}

  public static InlayException at(ErrorCode code, String problem, SqlParserPos position) {
    return new InlayException(code, problem + place(position));
  }

  public static InlayException unsupported(String construct, SqlParserPos position) {
    return at(ErrorCode.UNSUPPORTED, construct + " is not supported", position);
  }

  public static InlayException past(Limit limit, String subject, SqlParserPos position) {
    return at(ErrorCode.LIMIT_EXCEEDED, limit.exceededBy(subject).getMessage(), position);
  }

  /** A name that means nothing, with the nearest of those that do. */
  public static InlayException unknown(
      ErrorCode code, String what, String name, Collection<String> known, SqlParserPos position) {
    String hint = Suggestions.hint(name, known);
    return new InlayException(
        code,
        "Unknown "
            + what
            + " '"
            + name
            + "'"
            + place(position)
            + (hint.isEmpty() ? "" : "." + hint));
  }

  /** A complaint of Calcite's. */
  public static InlayException of(ErrorCode code, CalciteContextException e) {
    String message = String.valueOf(requireNonNullElse(e.getCause(), e).getMessage());
    return at(
        code,
        StoredNames.withoutMarks(message),
        new SqlParserPos(e.getPosLine(), e.getPosColumn()));
  }

  /** Asks the engine for something, and adds the place to its error. */
  public static <T> T placing(SqlParserPos position, Supplier<T> work) {
    try {
      return work.get();
    } catch (InlayException e) {
      throw new InlayException(e.code(), e.getMessage() + place(position), e);
    }
  }

  private static String place(SqlParserPos position) {
    return position.getLineNum() == 0
        ? ""
        : " (line " + position.getLineNum() + ", column " + position.getColumnNum() + ")";
  }
}
