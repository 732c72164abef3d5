package dev.inlay.planner.dialect.syntax;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.operator.Operation;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** What the grammar's actions do with tokens. */
final class Syntax {
  private static final int MAX_QUOTED = 40;
  private static final int MAX_PARAMETER = 65_535;
  private static final Set<String> OTHER_STATEMENTS =
      Set.of(
          "ALTER",
          "ANALYZE",
          "ATTACH",
          "CHECKPOINT",
          "COMMENT",
          "DEALLOCATE",
          "DETACH",
          "EXECUTE",
          "EXPORT",
          "GRANT",
          "INSTALL",
          "LOAD",
          "PRAGMA",
          "PREPARE",
          "RESET",
          "REVOKE",
          "START",
          "USE",
          "BEGIN",
          "CALL",
          "COMMIT",
          "DELETE",
          "INSERT",
          "MERGE",
          "ROLLBACK",
          "SET",
          "TRUNCATE",
          "UPDATE");
  private static final Set<String> WRITES = Set.of("COPY", "OPTIMIZE", "VACUUM");

  private Syntax() {}

  static SqlParserPos position(Token token) {
    return new SqlParserPos(token.beginLine, token.beginColumn, token.endLine, token.endColumn);
  }

  static InlayException unexpected(Token token) {
    // What follows a URL's scheme may be a password.
    int scheme = token.image.indexOf("://");
    int quoted = scheme < 0 ? MAX_QUOTED : Math.min(MAX_QUOTED, scheme + "://".length());
    String text =
        token.image.length() > quoted ? token.image.substring(0, quoted) + "..." : token.image;
    String problem =
        switch (token.kind) {
          case GrammarConstants.EOF -> "Syntax error: the statement ends too soon";
          case GrammarConstants.QUOTE, GrammarConstants.DOUBLE_QUOTE ->
              "Syntax error: " + text + " is never closed";
          case GrammarConstants.QUOTED_STRING -> "Syntax error at " + text;
          default -> "Syntax error at '" + text + "'";
        };
    return Errors.at(ErrorCode.SYNTAX, problem, position(token));
  }

  /** What a word means, which must be something. */
  static <T> T known(@Nullable T meaning, Token word) {
    if (meaning == null) {
      throw unexpected(word);
    }
    return meaning;
  }

  /** Whether a token is {@code $1} or the like. */
  static boolean isNumberedParameter(Token token) {
    return token.image.startsWith("$") && token.image.matches("\\$\\d+");
  }

  static int parameterNumber(Token token) {
    int number =
        token.image.matches("\\$\\d{1,9}") ? Integer.parseInt(token.image.substring(1)) : 0;
    if (number < 1 || number > MAX_PARAMETER) {
      throw Errors.at(
          ErrorCode.SYNTAX, "Parameters are numbered from 1 to " + MAX_PARAMETER, position(token));
    }
    return number;
  }

  /** A number of hours. One too large for a count of seconds is as good as the largest. */
  static Duration hours(Token number) {
    return Duration.ofSeconds((long) Math.ceil(Double.parseDouble(number.image) * 3600));
  }

  static void requireNoStar(SqlIdentifier name) {
    if (name.isStar()) {
      throw Errors.at(ErrorCode.SYNTAX, "A star cannot name a table", name.getParserPosition());
    }
  }

  static void requireTableName(SqlIdentifier name, Token next) {
    requireNoStar(name);
    if (next.kind == GrammarConstants.LPAREN) {
      throw Errors.unsupported(
          "The table function " + String.join(".", name.names), name.getParserPosition());
    }
  }

  static void requireIndexedTable(boolean creates, Token next) {
    if (!creates && next.kind != GrammarConstants.ON) {
      throw Errors.at(
          ErrorCode.SYNTAX,
          "An index keeps no name. Write DROP INDEX ON table (column)",
          position(next));
    }
  }

  static void requireQuery(Token first) {
    if (first.kind == GrammarConstants.IDENTIFIER) {
      String word = first.image.toUpperCase(Locale.ROOT);
      if (WRITES.contains(word)) {
        throw Errors.unsupported("EXPLAIN of " + word, position(first));
      }
      throw OTHER_STATEMENTS.contains(word)
          ? Errors.unsupported(word, position(first))
          : unexpected(first);
    }
  }

  /** The refusal of a statement such as CREATE TABLE, by its first two words. */
  static InlayException otherStatement(Token first, Token second) {
    return Errors.unsupported(
        (first.image + " " + second.image).strip().toUpperCase(Locale.ROOT), position(first));
  }

  /** Only COUNT takes a star. */
  static void requireCount(String function, Token star) {
    if (!function.equalsIgnoreCase("COUNT")) {
      throw unexpected(star);
    }
  }

  /** A select item without an alias. Unless it names a column or a field, its text labels it. */
  static SqlNode labelled(SqlNode item, Token first, Token last) {
    if (item instanceof SqlIdentifier
        || Star.of(item) != null
        || Calls.operation(item) instanceof Operation.Member) {
      return item;
    }
    return SqlStdOperatorTable.AS.createCall(
        item.getParserPosition(),
        item,
        new SqlIdentifier(Shape.spelling(first, last), SqlParserPos.ZERO));
  }
}
