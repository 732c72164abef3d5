package dev.inlay.planner.dialect;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.expression.ColumnReference;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.operator.Operation;
import dev.inlay.planner.dialect.operator.OrderKey;
import dev.inlay.planner.dialect.operator.Over;
import dev.inlay.planner.dialect.operator.Placeholder;
import dev.inlay.planner.dialect.operator.Typing;
import dev.inlay.planner.rel.RelTypes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.JoinScope;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SelectNamespace;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SetopNamespace;
import org.apache.calcite.sql.validate.SqlMonotonicity;
import org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Litmus;

/** Calcite's validator, with names from {@link NameResolver} and types from the engine. */
final class Validator extends SqlValidatorImpl implements Typing {
  /** Those of Calcite's operators that outlive the rewriting and are looked up by name. */
  private static final SqlOperatorTable OPERATORS =
      SqlOperatorTables.of(
          SqlStdOperatorTable.DESC,
          SqlStdOperatorTable.NULLS_FIRST,
          SqlStdOperatorTable.NULLS_LAST,
          SqlStdOperatorTable.ROW);

  private static final Config CONFIG =
      Config.DEFAULT
          .withIdentifierExpansion(true)
          .withCallRewrite(false)
          .withTypeCoercionEnabled(false)
          .withDefaultNullCollation(NullCollation.LAST);

  private final Environment environment;

  /** A constant can decide a type, as the digits do in {@code round(x, 2)}. */
  private final IdentityHashMap<SqlNode, Expression> constants = new IdentityHashMap<>();

  private final IdentityHashMap<SqlSelect, Boolean> aggregating = new IdentityHashMap<>();

  private final Set<SqlSelect> unnesting = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Joins joins = new Joins();

  /** The constants that are parameters, or are made of them. */
  private final Set<SqlNode> parameters = Collections.newSetFromMap(new IdentityHashMap<>());

  private boolean typedByValues;

  private final Subqueries subqueries = new Subqueries(this);

  Validator(SqlValidatorCatalogReader tables, Environment environment) {
    super(OPERATORS, tables, RelTypes.FACTORY, CONFIG);
    this.environment = environment;
  }

  Cancellation cancellation() {
    return environment.expressions().cancellation();
  }

  Subqueries subqueries() {
    return subqueries;
  }

  @Override
  public RelDataType typeOf(Operation operation, SqlCall call, SqlValidatorScope scope) {
    if (operation instanceof Placeholder placeholder) {
      return RelTypes.toCalcite(placeholder.type());
    }
    List<Expression> operands = new ArrayList<>(call.operandCount());
    for (SqlNode operand : call.getOperandList()) {
      RelDataType type = deriveType(scope, operand);
      Expression constant = constants.get(operand);
      operands.add(
          constant != null
              ? constant
              : new ColumnReference(operands.size(), RelTypes.toEngine(type)));
    }
    if (operation instanceof Over over) {
      return RelTypes.toCalcite(
          Errors.placing(
              call.getParserPosition(),
              () -> over.bind(environment.expressions(), operands, column -> 0).type()));
    }
    Expression result =
        Errors.placing(call.getParserPosition(), () -> operation.apply(environment, operands));
    if (result.type().isNested() && !operands.isEmpty()) {
      countFields(result.type(), 0);
    }
    if (result.columns().isEmpty()) {
      constants.put(call, result);
    }
    noteParameters(operation, call, operands, result.type());
    return RelTypes.toCalcite(result.type());
  }

  /** Refuses a computed type that no file could have. A struct of two of another doubles it. */
  private static long countFields(DataType type, int depth) {
    Limit.NESTING_DEPTH.check(depth, "A computed type");
    long fields = 1;
    if (type instanceof ListType list) {
      fields = countFields(list.element(), depth + 1);
    } else if (type instanceof MapType map) {
      fields = countFields(map.key(), depth + 1) + countFields(map.value(), depth + 1);
    } else if (type instanceof StructType struct) {
      fields = struct.fields().stream().mapToLong(in -> countFields(in.type(), depth + 1)).sum();
    }
    Limit.COLUMNS.check(fields, "A computed type");
    return fields;
  }

  boolean isTypedByValues() {
    return typedByValues;
  }

  /** Finds out whether a call would have the same type if its parameters' values were unknown. */
  private void noteParameters(
      Operation operation, SqlCall call, List<Expression> operands, DataType type) {
    List<Expression> unknown = new ArrayList<>(operands);
    for (int i = 0; i < unknown.size(); i++) {
      if (parameters.contains(call.operand(i))) {
        unknown.set(i, new ColumnReference(i, unknown.get(i).type()));
      }
    }
    boolean takesParameter = !unknown.equals(operands);
    if (operation instanceof Operation.Parameter
        || (takesParameter && constants.containsKey(call))) {
      parameters.add(call);
    }
    if (takesParameter && type != SimpleType.BOOLEAN) {
      try {
        typedByValues |= !operation.apply(environment, unknown).type().equals(type);
      } catch (InlayException needsConstant) {
        typedByValues = true;
      }
    }
  }

  @Override
  public RelDataType deriveType(SqlValidatorScope scope, SqlNode expression) {
    environment.checkCancelled();
    boolean shield = subqueries.innermost() != null && !(scope instanceof Shield);
    return super.deriveType(shield ? new Shield(scope) : scope, expression);
  }

  /**
   * Keeps a subquery from asking the query around it whether a type is nullable. That would fix the
   * outer query's group keys before their names are resolved.
   */
  private static final class Shield extends ListScope {
    Shield(SqlValidatorScope parent) {
      super(parent);
    }

    @Override
    public SqlNode getNode() {
      return parent.getNode();
    }

    @Override
    public RelDataType nullifyType(SqlNode node, RelDataType type) {
      return type;
    }
  }

  /** The first step after FROM is validated, and so the first at which its columns are known. */
  @Override
  protected void validateWhereClause(SqlSelect select) {
    SelectScope scope = requireNonNull(getRawSelectScope(select));
    FromColumns columns = joins.columns(select.getFrom(), scope.getChildren());
    new NameResolver(select, scope, columns, subqueries).resolveClauses();
    if (ConfinedCalls.replace(select)) {
      unnesting.add(select);
    }
    InputColumn.replaceIn(select, scope);
    super.validateWhereClause(select);
  }

  boolean selectsUnnest(SqlSelect select) {
    return unnesting.contains(select);
  }

  @Override
  protected void validateValues(SqlCall values, RelDataType target, SqlValidatorScope scope) {
    ValuesLists.convertText(values, cell -> RelTypes.toEngine(deriveType(scope, cell)));
    super.validateValues(values, target, scope);
  }

  /** Calcite's own would insist on one of its window functions. */
  @Override
  protected void validateQualifyClause(SqlSelect select) {
    SqlNode condition = select.getQualify();
    if (condition != null) {
      SqlValidatorScope scope = getSelectScope(select);
      condition.validate(this, scope);
      scope.validateExpr(condition);
      deriveType(scope, condition);
    }
  }

  /** Under DISTINCT, Calcite fails to find a key among the select items if it has a FILTER. */
  @Override
  protected void validateOrderList(SqlSelect select) {
    SqlNodeList keys = select.getOrderList();
    if (keys != null && select.isDistinct()) {
      SqlNodeList others = new SqlNodeList(keys, keys.getParserPosition());
      others.removeIf(key -> isSelected(key, select));
      select.setOrderBy(others);
    }
    super.validateOrderList(select);
    select.setOrderBy(keys);
  }

  private static boolean isSelected(SqlNode key, SqlSelect select) {
    SqlNode value = OrderKey.of(key).value();
    return select.getSelectList().stream()
        .anyMatch(item -> SqlUtil.stripAs(item).equalsDeep(value, Litmus.IGNORE));
  }

  /** Leaves a join with a resolved ON or with no condition, whichever way it was written. */
  @Override
  protected void validateJoin(SqlJoin join, SqlValidatorScope outer) {
    JoinScope scope = (JoinScope) getJoinScope(join);
    validateFrom(join.getLeft(), unknownType, scope);
    environment.checkCancelled();
    Runnable right = () -> validateFrom(join.getRight(), unknownType, scope);
    if (join instanceof LateralJoin lateral) {
      FromColumns left = joins.leftColumns(join, scope.getChildren());
      lateral.validateRight(
          subqueries, new NameResolver(selectOf(scope), scope, left, subqueries), scope, right);
    } else {
      right.run();
    }
    SqlNode condition = join.getCondition();
    if (join.isNatural() || condition instanceof SqlNodeList) {
      condition = joins.merge(join, scope.getChildren());
    } else if (condition != null) {
      FromColumns columns = joins.columnsOfSides(join, scope.getChildren());
      condition = new NameResolver(selectOf(scope), scope, columns, subqueries).resolve(condition);
    } else {
      return;
    }
    Joins.setCondition(join, condition);
    validateWhereOrOn(scope, condition, "ON");
  }

  private static SqlSelect selectOf(SqlValidatorScope scope) {
    return scope instanceof JoinScope join
        ? selectOf(requireNonNull(join.getUsingScope()))
        : (SqlSelect) scope.getNode();
  }

  /** Calcite asks for each select item, and would search all of the items each time. */
  @Override
  public boolean isAggregate(SqlSelect select) {
    return aggregating.computeIfAbsent(select, super::isAggregate);
  }

  /** Calcite's own takes each column to come from the same column of every operand. */
  @Override
  protected SetopNamespace createSetopNamespace(SqlCall call, SqlNode enclosingNode) {
    return new SetopNamespace(this, call, enclosingNode) {
      @Override
      public SqlMonotonicity getMonotonicity(String column) {
        return SqlMonotonicity.NOT_MONOTONIC;
      }
    };
  }

  /** Calcite's own follows each column down through all of the subqueries below. */
  @Override
  protected SelectNamespace createSelectNamespace(SqlSelect select, SqlNode enclosingNode) {
    return new SelectNamespace(this, select, enclosingNode) {
      @Override
      public SqlMonotonicity getMonotonicity(String column) {
        return SqlMonotonicity.NOT_MONOTONIC;
      }
    };
  }

  // Names are resolved before Calcite asks, and a parameter has the type of its value.

  @Override
  public SqlNode expand(SqlNode expression, SqlValidatorScope scope) {
    return expression;
  }

  @Override
  public SqlNode expandSelectExpr(
      SqlNode expression, SelectScope scope, SqlSelect select, Map<String, SqlNode> expansions) {
    return expression;
  }

  @Override
  public SqlNode expandOrderExpr(SqlSelect select, SqlNode expression) {
    return expression;
  }

  @Override
  protected void inferUnknownTypes(RelDataType inferred, SqlValidatorScope scope, SqlNode node) {}
}
