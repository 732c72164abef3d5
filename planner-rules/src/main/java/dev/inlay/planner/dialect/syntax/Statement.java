package dev.inlay.planner.dialect.syntax;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.DeepStack;
import dev.inlay.planner.dialect.operator.Errors;
import java.io.StringReader;
import java.util.List;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl.LexicalState;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.jspecify.annotations.Nullable;

/**
 * A parsed statement. Planning copies the tree and leaves it as it is.
 *
 * @param shape statements with the same shape have the same plan
 * @param literals the values that the shape leaves out, which are bound like parameters
 * @param command what to do in the place of a query, if there is none
 */
public record Statement(
    String sql,
    Mode mode,
    SqlNode query,
    int parameterCount,
    String shape,
    List<Constant> literals,
    @Nullable Command command) {
  /** What to do with the query. */
  public enum Mode {
    RUN,
    EXPLAIN,
    ANALYZE,
    DESCRIBE
  }

  static Statement of(String sql, Command command, int parameterCount) {
    return new Statement(sql, Mode.RUN, SqlNodeList.EMPTY, parameterCount, sql, List.of(), command);
  }

  public static Statement parse(String sql) {
    return parse(sql, Cancellation.none());
  }

  public static Statement parse(String sql, Cancellation cancellation) {
    return parse(sql, false, cancellation);
  }

  /** The query of a view, from which no literal is lifted. */
  public static Statement parseView(String sql) {
    Statement view = parse(sql, true, Cancellation.none());
    if (view.mode != Mode.RUN || view.command != null || view.parameterCount > 0) {
      throw new InlayException(
          ErrorCode.INVALID_QUERY, "A view must be a query without parameters");
    }
    return view;
  }

  private static Statement parse(String sql, boolean keepLiterals, Cancellation cancellation) {
    if (sql.isBlank()) {
      throw new InlayException(ErrorCode.SYNTAX, "The statement is empty");
    }
    return parse(sql, keepLiterals, cancellation, grammar -> grammar.WholeStatement(sql));
  }

  private interface Production<T> {
    T parse(Grammar grammar) throws ParseException;
  }

  private static <T> T parse(
      String sql, boolean keepLiterals, Cancellation cancellation, Production<T> production) {
    Limit.SQL_LENGTH.check(sql.length(), "The statement");
    if (sql.length() > 2 * Limit.IN_LIST.most()) {
      // The tree of so long a list could fill the heap before the parser came to its end.
      DeepStack.call(() -> read(sql, keepLiterals, cancellation, Statement::skim));
    }
    try {
      return read(sql, keepLiterals, cancellation, production);
    } catch (Lexer.NeedsDeepStack e) {
      return DeepStack.call(() -> read(sql, keepLiterals, cancellation, production));
    }
  }

  private static Grammar skim(Grammar grammar) {
    ((Lexer) grammar.token_source).skim();
    return grammar;
  }

  private static <T> T read(
      String sql, boolean keepLiterals, Cancellation cancellation, Production<T> production) {
    SimpleCharStream text = new SimpleCharStream(new StringReader(sql), 1, 1, sql.length() + 1);
    text.setTabSize(1);
    Grammar grammar = new Grammar(new Lexer(text, cancellation));
    if (keepLiterals) {
      grammar.shape.keepLiterals();
    }
    grammar.switchTo(LexicalState.DQID);
    grammar.setQuotedCasing(Casing.UNCHANGED);
    grammar.setUnquotedCasing(Casing.UNCHANGED);
    grammar.setIdentifierMaxLength(Integer.MAX_VALUE);
    grammar.setConformance(SqlConformanceEnum.LENIENT);
    Token start = grammar.token;
    try {
      return production.parse(grammar);
    } catch (ParseException e) {
      Token last = e.currentToken == null ? grammar.token : e.currentToken;
      ForeignSyntax.refuseNear(start, last, grammar.token_source);
      throw Syntax.unexpected(last.next == null ? grammar.getToken(1) : last.next);
    } catch (InlayException e) {
      if (e.code() == ErrorCode.SYNTAX) {
        ForeignSyntax.refuseNear(start, grammar.token, grammar.token_source);
      }
      throw e;
    } catch (TokenMgrError e) {
      SqlParserPos position = new SqlParserPos(text.getBeginLine(), text.getBeginColumn());
      throw Errors.at(
          ErrorCode.SYNTAX, "Syntax error: a stray character or an unclosed comment", position);
    } catch (CalciteContextException e) {
      throw Errors.of(ErrorCode.SYNTAX, e);
    }
  }
}
