package dev.inlay.planner.dialect.syntax;

import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Operation;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The functions that mean something else, or exist only, within JDBC's {@code {fn ...}}. */
final class JdbcFunctions {
  private JdbcFunctions() {}

  static SqlNode translate(SqlNode node) {
    if (!(Calls.operation(node) instanceof Operation.Function function)) {
      return node;
    }
    SqlParserPos at = node.getParserPosition();
    List<SqlNode> given = ((SqlCall) node).getOperandList();
    SqlNode[] arguments = given.toArray(SqlNode[]::new);
    SqlNode one = Literals.exact(at, "1");
    return switch (function.name() + "/" + given.size()) {
      case "log/1" -> Calls.function(at, "ln", arguments);
      case "char/1" -> Calls.function(at, "chr", arguments);
      case "length/1" -> Calls.function(at, "length", Calls.function(at, "rtrim", arguments));
      case "space/1" -> Calls.function(at, "repeat", Literals.text(at, " "), arguments[0]);
      case "insert/4" ->
          Calls.function(
              at,
              "||",
              Calls.function(
                  at,
                  "||",
                  Calls.function(
                      at,
                      "substring",
                      arguments[0],
                      one,
                      Calls.function(at, "-", arguments[1], one)),
                  arguments[3]),
              Calls.function(
                  at,
                  "substring",
                  arguments[0],
                  Calls.function(at, "+", arguments[1], arguments[2])));
      case "dayofweek/1" -> Calls.function(at, "+", node, one);
      case "curdate/0" -> Calls.function(at, "current_date");
      case "curtime/0" -> Calls.function(at, "current_time");
      default -> node;
    };
  }
}
