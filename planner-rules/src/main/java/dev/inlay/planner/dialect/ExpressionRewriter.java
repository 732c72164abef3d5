package dev.inlay.planner.dialect;

import dev.inlay.engine.aggregate.builtin.Aggregates;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.function.Functions;
import dev.inlay.engine.function.json.JsonFunction;
import dev.inlay.engine.function.kernel.ScalarFunction;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.window.WindowFunction;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Confined;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.operator.Lambda;
import dev.inlay.planner.dialect.operator.Operation;
import dev.inlay.planner.dialect.operator.Operation.Form;
import dev.inlay.planner.dialect.operator.Over;
import dev.inlay.planner.dialect.operator.ScalarOperator;
import dev.inlay.planner.dialect.operator.SizedCall;
import dev.inlay.planner.dialect.operator.StandardOperators;
import dev.inlay.planner.dialect.syntax.InfixOperator;
import dev.inlay.planner.dialect.syntax.Star;
import dev.inlay.planner.dialect.window.OverOperator;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Copies an expression, putting the engine's operations in the place of Calcite's operators. */
final class ExpressionRewriter {
  /**
   * A simple CASE, a comparison of rows and ANY use one operand many times. If each use were
   * copied, nesting them would fill the heap before {@link SizedCall} could refuse them.
   */
  private final IdentityHashMap<SqlNode, SqlNode> copies = new IdentityHashMap<>();

  private ExpressionRewriter() {}

  /** An expression that must be TRUE, FALSE or NULL. */
  static SqlNode condition(String clause, SqlNode node) {
    return Calls.of(node.getParserPosition(), new Operation.Truth(clause), rewrite(node));
  }

  /** An expression in a clause that has no rows to read. */
  static SqlNode constant(String clause, SqlNode node) {
    SqlNode rewritten = rewrite(node);
    SqlNode reader = firstToReadRows(rewritten);
    if (reader instanceof SqlCall call && call.getOperator() instanceof SubqueryOperator) {
      throw Errors.unsupported("A subquery in " + clause, reader.getParserPosition());
    }
    if (reader != null) {
      throw Errors.at(
          ErrorCode.INVALID_QUERY,
          clause + " cannot hold a column or an aggregate",
          reader.getParserPosition());
    }
    return rewritten;
  }

  /** The first column, aggregate or random number in a rewritten expression, or null. */
  static @Nullable SqlNode firstToReadRows(SqlNode node) {
    Operation operation = Calls.operation(node);
    if (operation == null
        || operation instanceof Confined
        || operation instanceof Over
        || !((SqlCall) node).getOperator().isDeterministic()) {
      return node;
    }
    for (SqlNode operand : ((SqlCall) node).getOperandList()) {
      SqlNode reader = firstToReadRows(operand);
      if (reader != null) {
        return reader;
      }
    }
    return null;
  }

  static List<SqlNode> rewriteAll(List<SqlNode> nodes) {
    return new ExpressionRewriter().copiesOf(nodes);
  }

  static SqlNode rewrite(SqlNode node) {
    return new ExpressionRewriter().copyOf(node);
  }

  private List<SqlNode> copiesOf(List<SqlNode> nodes) {
    return nodes.stream().map(this::copyOf).toList();
  }

  private SqlNode copyOf(SqlNode node) {
    if (!(node instanceof SqlCall call) || call.operandCount() == 0) {
      return rewriteOnce(node);
    }
    SqlNode copy = copies.get(node);
    if (copy == null) {
      copy = rewriteOnce(node);
      copies.put(node, copy);
    }
    return copy;
  }

  private SqlNode rewriteOnce(SqlNode node) {
    SqlParserPos position = node.getParserPosition();
    if (node instanceof SqlIdentifier) {
      return node;
    }
    if (!(node instanceof SqlCall call)) {
      throw Errors.unsupported("A list of values here", position);
    }
    SqlNode simpler =
        call.getOperator() instanceof SqlQuantifyOperator
            ? ListQuantifiers.expand(call)
            : RowValues.expand(call);
    if (simpler != null) {
      return copyOf(simpler);
    }
    SqlNode subquery = SubqueryOperator.rewrite(call);
    if (subquery != null) {
      return subquery;
    }
    if (Calls.operation(call) instanceof Lambda.Written lambda) {
      return lambda.close(position, copiesOf(call.getOperandList()));
    }
    SqlOperator operator = call.getOperator();
    if (operator instanceof ScalarOperator || operator instanceof Star || operator.isAggregator()) {
      requireKnown(call);
      List<SqlNode> operands = copiesOf(call.getOperandList());
      return copy(
          call,
          calledBy(call) instanceof JsonFunction json && json.embeds()
              ? operands.stream().map(ExpressionRewriter::markJson).toList()
              : operands);
    }
    if (operator instanceof OverOperator over) {
      return copyOf(over.flatten(call));
    }
    if (operator instanceof InfixOperator infix) {
      return notIf(infix.isNegated(), function(infix.getName(), call));
    }
    return switch (call.getKind()) {
      case IN, NOT_IN -> notIf(call.getKind() == SqlKind.NOT_IN, in(call));
      case BETWEEN -> between(call, (SqlBetweenOperator) operator);
      case LIKE -> like(call, (SqlLikeOperator) operator);
      case SIMILAR -> notIf(((SqlLikeOperator) operator).isNegated(), similar(call));
      case CASE -> caseWhen((SqlCase) call);
      case PLUS_PREFIX -> copyOf(call.operand(0));
      case MINUS_PREFIX -> function("negate", call);
      case BITNOT -> function("bit_not", call);
      case MOD -> function("%", call);
      case PLUS, MINUS, TIMES, DIVIDE -> function(operator.getName(), call);
      case IS_NOT_TRUE -> notIf(true, function("is_true", call));
      case IS_FALSE, IS_NOT_FALSE ->
          notIf(
              call.getKind() == SqlKind.IS_NOT_FALSE,
              Calls.function(position, "is_true", function("not", call)));
      case FILTER -> filter(call);
      case DESCENDING, NULLS_FIRST, NULLS_LAST -> copy(call, copiesOf(call.getOperandList()));
      default -> standard(call);
    };
  }

  /** Whether a node is a key of ORDER BY with its DESC, NULLS FIRST or NULLS LAST. */
  static boolean isDirection(SqlNode node) {
    SqlKind kind = node.getKind();
    return kind == SqlKind.DESCENDING || kind == SqlKind.NULLS_FIRST || kind == SqlKind.NULLS_LAST;
  }

  static SqlCall copy(SqlCall call, List<SqlNode> operands) {
    return new SizedCall(
        call.getOperator(), operands, call.getParserPosition(), call.getFunctionQuantifier());
  }

  private static @Nullable ScalarFunction calledBy(SqlNode node) {
    return Calls.operation(node) instanceof Operation.Function function
        ? Functions.find(function.name())
        : null;
  }

  private static SqlNode markJson(SqlNode value) {
    SqlParserPos position = value.getParserPosition();
    return calledBy(value) instanceof JsonFunction json && json.givesJson()
        ? Calls.function(
            position, "named_struct", Calls.text(position, JsonFunction.EMBEDDED), value)
        : value;
  }

  private SqlNode standard(SqlCall call) {
    Operation operation = StandardOperators.operationOf(call.getOperator());
    if (operation == null) {
      throw Unsupported.construct(call);
    }
    return Calls.of(call.getParserPosition(), operation, copiesOf(call.getOperandList()));
  }

  private static void requireKnown(SqlCall call) {
    if (Calls.operation(call) instanceof Operation.Function function
        && Functions.find(function.name()) == null) {
      if (WindowFunction.named(function.name()) != null) {
        throw Errors.at(
            ErrorCode.INVALID_QUERY,
            function.name() + " needs an OVER clause",
            call.getParserPosition());
      }
      List<String> known = new ArrayList<>(Functions.names());
      known.addAll(new TreeSet<>(Aggregates.names()));
      throw Errors.unknown(
          ErrorCode.UNKNOWN_FUNCTION, "function", function.name(), known, call.getParserPosition());
    }
  }

  private SqlNode function(String name, SqlCall call) {
    return copyOf(
        Calls.of(call.getParserPosition(), new Operation.Function(name), call.getOperandList()));
  }

  private static SqlNode notIf(boolean negated, SqlNode node) {
    return negated ? Calls.function(node.getParserPosition(), "not", node) : node;
  }

  private SqlNode filter(SqlCall call) {
    if (!(copyOf(call.operand(0)) instanceof SqlCall aggregate
        && aggregate.getOperator().isAggregator())) {
      throw Errors.at(
          ErrorCode.INVALID_QUERY, "FILTER must follow an aggregate", call.getParserPosition());
    }
    return copy(call, List.of(aggregate, condition("FILTER", call.operand(1))));
  }

  private SqlNode in(SqlCall call) {
    if (!(call.operand(1) instanceof SqlNodeList members)) {
      return copyOf(
          Calls.function(
              call.getParserPosition(), "list_contains", call.operand(1), call.operand(0)));
    }
    if (members.size() > Limit.IN_LIST.most()) {
      throw Errors.past(Limit.IN_LIST, "A list after IN", call.getParserPosition());
    }
    List<SqlNode> operands = new ArrayList<>(List.of(call.<SqlNode>operand(0)));
    operands.addAll(members);
    return Calls.of(call.getParserPosition(), Form.IN, copiesOf(operands));
  }

  private SqlNode between(SqlCall call, SqlBetweenOperator operator) {
    SqlParserPos position = call.getParserPosition();
    List<SqlNode> operands = copiesOf(call.getOperandList());
    SqlNode within = within(position, operands.get(0), operands.get(1), operands.get(2));
    if (operator.flag == SqlBetweenOperator.Flag.SYMMETRIC) {
      within =
          Calls.of(
              position,
              Form.OR,
              within,
              within(position, operands.get(0), operands.get(2), operands.get(1)));
    }
    return notIf(operator.isNegated(), within);
  }

  private static SqlNode within(SqlParserPos position, SqlNode value, SqlNode low, SqlNode high) {
    return Calls.of(
        position,
        Form.AND,
        Calls.function(position, ">=", value, low),
        Calls.function(position, "<=", value, high));
  }

  private SqlNode like(SqlCall call, SqlLikeOperator operator) {
    return notIf(
        operator.isNegated(), function(operator.isCaseSensitive() ? "like" : "ilike", call));
  }

  private SqlNode similar(SqlCall call) {
    if (call.operandCount() > 2) {
      throw Errors.unsupported("SIMILAR TO with ESCAPE", call.getParserPosition());
    }
    return function("regexp_full_match", call);
  }

  private SqlNode caseWhen(SqlCase call) {
    SqlParserPos position = call.getParserPosition();
    List<SqlNode> operands = new ArrayList<>();
    for (int i = 0; i < call.getWhenOperands().size(); i++) {
      operands.add(copyOf(call.getWhenOperands().get(i)));
      operands.add(copyOf(call.getThenOperands().get(i)));
    }
    // Where there is no ELSE, the parser supplies a NULL of Calcite's.
    SqlNode otherwise = call.getElseOperand();
    operands.add(
        otherwise == null || otherwise.getKind() == SqlKind.LITERAL
            ? Calls.literal(position, null, SimpleType.NULL)
            : copyOf(otherwise));
    return Calls.of(position, Form.CASE, operands);
  }
}
