package dev.inlay.planner.dialect;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.operator.Placeholder.OuterValue;
import dev.inlay.planner.dialect.operator.Placeholder.Subquery;
import dev.inlay.planner.rel.RelTypes;
import dev.inlay.planner.rel.Rexes;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * Validates a statement's subqueries, and makes each a function of the values that it takes from
 * the query around it. Calcite then sees no correlation, and checks and converts those values as it
 * does any other operand.
 */
final class Subqueries {
  private final Validator validator;
  private final List<SqlNode> queries = new ArrayList<>();

  /** BETWEEN repeats its operand, but a query can be validated only once. */
  private final IdentityHashMap<SqlNode, SqlNode> resolved = new IdentityHashMap<>();

  private @Nullable Enclosure innermost;

  /** The query around a subquery, and what the subquery has taken from it so far. */
  static final class Enclosure {
    private final int id;
    private final NameResolver names;
    private final SqlValidatorScope scope;
    private final List<SqlNode> taken = new ArrayList<>();

    private Enclosure(int id, NameResolver names, SqlValidatorScope scope) {
      this.id = id;
      this.names = names;
      this.scope = scope;
    }

    NameResolver names() {
      return names;
    }

    /** What stands, inside the subquery, for an expression of the query around it. */
    SqlNode take(SqlNode expression) {
      int index = 0;
      while (index < taken.size() && !taken.get(index).equalsDeep(expression, Litmus.IGNORE)) {
        index++;
      }
      if (index == taken.size()) {
        taken.add(expression);
      }
      return Calls.of(
          expression.getParserPosition(), new OuterValue(id, index, typeOf(expression, scope)));
    }
  }

  Subqueries(Validator validator) {
    this.validator = validator;
  }

  /** That of the subquery that is being validated, if one is. */
  @Nullable Enclosure innermost() {
    return innermost;
  }

  SqlNode query(Subquery subquery) {
    return queries.get(subquery.id());
  }

  /** Resolves a call of a {@link SubqueryOperator}. */
  SqlNode resolve(SqlCall call, NameResolver names, SqlValidatorScope scope) {
    SqlNode known = resolved.get(call);
    if (known != null) {
      return known;
    }
    int count = call.operandCount() - 1;
    List<SqlNode> tested =
        call.getOperandList().subList(0, count).stream().map(names::resolve).toList();
    SqlNode query = call.operand(count);
    Enclosure enclosure =
        enclose(
            query,
            names,
            scope,
            () -> validator.validateQuery(query, scope, validator.getUnknownType()));

    SqlParserPos position = call.getParserPosition();
    SqlKind question = ((SubqueryOperator) call.getOperator()).question();
    List<Field> columns = RelTypes.fields(validator.getValidatedNodeType(query));
    int wanted = Math.max(count, 1);
    if (question != SqlKind.EXISTS && columns.size() != wanted) {
      throw Errors.at(
          ErrorCode.INVALID_QUERY,
          "The subquery must return "
              + (wanted == 1 ? "one column" : wanted + " columns")
              + ", not "
              + columns.size(),
          position);
    }
    for (int i = 0; i < count; i++) {
      // Types that cannot be compared are reported here, where the place is known.
      SqlNode member = Calls.of(position, new OuterValue(enclosure.id, i, columns.get(i).type()));
      typeOf(Calls.function(position, "=", tested.get(i), member), scope);
    }
    DataType type = question == SqlKind.SCALAR_QUERY ? columns.get(0).type() : SimpleType.BOOLEAN;
    SqlNode function =
        Calls.of(
            position,
            new Subquery(enclosure.id, question, count, type, position),
            Rexes.concat(tested, enclosure.taken));
    resolved.put(call, function);
    return function;
  }

  /** Validates an item of FROM, and returns a call whose operands it has taken from these names. */
  SqlCall lateral(SqlNode item, NameResolver names, SqlValidatorScope scope, Runnable validation) {
    Enclosure enclosure = enclose(item, names, scope, validation);
    SqlParserPos position = item.getParserPosition();
    Subquery subquery = new Subquery(enclosure.id, SqlKind.LATERAL, 0, SimpleType.NULL, position);
    return Calls.of(position, subquery, enclosure.taken);
  }

  private Enclosure enclose(
      SqlNode query, NameResolver names, SqlValidatorScope scope, Runnable validation) {
    Enclosure enclosure = new Enclosure(queries.size(), names, scope);
    queries.add(query);
    Enclosure outer = innermost;
    innermost = enclosure;
    validation.run();
    innermost = outer;
    refuseOuterAggregates(query);
    return enclosure;
  }

  private static DataType typeOf(SqlNode expression, SqlValidatorScope scope) {
    return RelTypes.toEngine(scope.getValidator().deriveType(scope, expression));
  }

  /** In SQL such an aggregate belongs to the outer query, and would make that one aggregate. */
  private static void refuseOuterAggregates(SqlNode query) {
    parts(query)
        .filter(node -> node instanceof SqlCall call && call.getOperator().isAggregator())
        .filter(call -> parts(call).anyMatch(part -> Calls.operation(part) instanceof OuterValue))
        .filter(call -> parts(call).noneMatch(SqlIdentifier.class::isInstance))
        .findFirst()
        .ifPresent(
            call -> {
              throw Errors.unsupported(
                  "An aggregate of only the outer query's columns, in a subquery,",
                  call.getParserPosition());
            });
  }

  private static Stream<SqlNode> parts(SqlNode node) {
    List<SqlNode> parts = new ArrayList<>(List.of(node));
    for (int i = 0; i < parts.size(); i++) {
      List<SqlNode> members = parts.get(i) instanceof SqlNodeList list ? list : List.of();
      (parts.get(i) instanceof SqlCall call ? call.getOperandList() : members)
          .stream().filter(Objects::nonNull).forEach(parts::add);
    }
    return parts.stream();
  }
}
