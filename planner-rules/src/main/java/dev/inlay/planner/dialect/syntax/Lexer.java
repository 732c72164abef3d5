package dev.inlay.planner.dialect.syntax;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.DeepStack;
import dev.inlay.planner.dialect.operator.Errors;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Measures a statement as its tokens are read, and so before the parser can recurse into them or
 * look ahead through them.
 */
final class Lexer extends GrammarTokenManager {
  /** What the parser may be given on a stack of unknown size. */
  private static final int SHALLOW_LEVELS = 24;

  private static final int SHALLOW_CHAIN = 200;
  private static final int TOKENS_PER_CHECK = 1024;

  private final Cancellation cancellation;
  private final boolean onDeepStack = DeepStack.isCurrent();
  private final Deque<Level> outer = new ArrayDeque<>();
  private Level level = new Level(false, false);
  private int previous = EOF;
  private int tokens;

  /** Asks for the statement to be parsed again, on a {@link DeepStack}. */
  static final class NeedsDeepStack extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NeedsDeepStack() {
      super(null, null, false, false);
    }
  }

  /**
   * The inside of brackets or of a CASE. A chain is a run of tokens that nothing parts into a list.
   * Its length, with that of the longest chain within it, bounds the height of its tree.
   */
  private static final class Level {
    final boolean isCase;
    final boolean followsIn;
    int commas;
    int chain;
    int longestWithin;
    int longest;

    Level(boolean isCase, boolean followsIn) {
      this.isCase = isCase;
      this.followsIn = followsIn;
    }
  }

  Lexer(SimpleCharStream text, Cancellation cancellation) {
    super(text);
    this.cancellation = cancellation;
  }

  @Override
  public Token getNextToken() {
    Token token = super.getNextToken();
    if (++tokens % TOKENS_PER_CHECK == 0) {
      cancellation.check();
      // The parser recurses at each LIKE of a run, even one of ORs.
      if (!onDeepStack) {
        throw new NeedsDeepStack();
      }
    }
    // After AS, any word is a name.
    switch (previous == AS && (token.kind == CASE || token.kind == END) ? IDENTIFIER : token.kind) {
      case LPAREN, LBRACKET, LBRACE, LBRACE_D, LBRACE_T, LBRACE_TS, LBRACE_FN, CASE -> open(token);
      case RPAREN, RBRACKET, RBRACE, END -> close(token);
      case COMMA, AND, OR, WHEN, THEN, ELSE, UNION -> {
        level.chain = 0;
        level.longestWithin = 0;
      }
      default -> lengthen(token);
    }
    if (token.kind == COMMA && level.followsIn && ++level.commas >= Limit.IN_LIST.most()) {
      throw Errors.past(Limit.IN_LIST, "A list after IN", Syntax.position(token));
    }
    previous = token.kind;
    return token;
  }

  /** Measures the rest of the text without keeping its tokens. */
  void skim() {
    Token token = getNextToken();
    while (token.kind != EOF) {
      token = getNextToken();
    }
  }

  private void open(Token token) {
    outer.push(level);
    level = new Level(token.kind == CASE, previous == IN);
    require(outer.size(), SHALLOW_LEVELS, Limit.SQL_DEPTH, token);
  }

  private void close(Token token) {
    if (!outer.isEmpty() && level.isCase == (token.kind == END)) {
      int within = level.longest;
      level = outer.pop();
      level.longestWithin = Math.max(level.longestWithin, within);
    }
    lengthen(token);
  }

  private void lengthen(Token token) {
    level.longest = Math.max(level.longest, ++level.chain + level.longestWithin);
    require(level.longest, SHALLOW_CHAIN, Limit.SQL_CHAIN, token);
  }

  private void require(int amount, int shallow, Limit limit, Token token) {
    if (amount > shallow && !onDeepStack) {
      throw new NeedsDeepStack();
    }
    if (amount > limit.most()) {
      throw Errors.past(limit, "The statement", Syntax.position(token));
    }
  }
}
