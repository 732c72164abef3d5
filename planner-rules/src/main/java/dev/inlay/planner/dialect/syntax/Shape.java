package dev.inlay.planner.dialect.syntax;

import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.type.DataType;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Operation;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/**
 * Lifts the literals out of WHERE, LIMIT and OFFSET as a statement is parsed, so that statements
 * which differ only there can share a plan. Elsewhere a literal can change the plan: it may be an
 * ordinal, label a column, or make an expression equal to a group key.
 */
final class Shape {
  private final List<Constant> literals = new ArrayList<>();
  private final IdentityHashMap<Token, DataType> lifted = new IdentityHashMap<>();
  private boolean lifting;
  private boolean keepsLiterals;

  void setLifting(boolean lifting) {
    this.lifting = lifting && !keepsLiterals;
  }

  /** For a query that becomes part of other statements, and so cannot have values of its own. */
  void keepLiterals() {
    keepsLiterals = true;
  }

  /** What stands in the tree for a literal that is one token. */
  SqlNode lift(Token token, SqlNode node) {
    if (!lifting || !(Calls.operation(node) instanceof Operation.Literal literal)) {
      return node;
    }
    lifted.put(token, literal.constant().type());
    literals.add(literal.constant());
    return Calls.of(node.getParserPosition(), new Operation.Lifted(literals.size() - 1));
  }

  List<Constant> literals() {
    return List.copyOf(literals);
  }

  /** The spelling of these tokens, but with the type in the place of each lifted literal. */
  String text(Token first, Token last) {
    return join(first, last, lifted);
  }

  /** These tokens as they were written, with a space for each gap or comment. */
  static String spelling(Token first, Token last) {
    return join(first, last, Map.of());
  }

  private static String join(Token first, Token last, Map<Token, DataType> lifted) {
    StringBuilder text = new StringBuilder();
    for (Token token = first; ; token = token.next) {
      DataType type = lifted.get(token);
      text.append(type == null ? token.image : "#" + type + "#");
      if (token.equals(last)) {
        return text.toString();
      }
      if (token.next.beginLine != token.endLine || token.next.beginColumn != token.endColumn + 1) {
        text.append(' ');
      }
    }
  }
}
