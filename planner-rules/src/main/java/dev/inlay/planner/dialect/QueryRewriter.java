package dev.inlay.planner.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.operator.SizedCall;
import dev.inlay.planner.dialect.relation.ColumnAliases;
import dev.inlay.planner.dialect.relation.RecursiveTable;
import dev.inlay.planner.dialect.relation.SetOperation;
import dev.inlay.planner.dialect.relation.TableFunction;
import dev.inlay.planner.dialect.syntax.InspectionOperator;
import dev.inlay.planner.dialect.syntax.PathsOperator;
import dev.inlay.planner.dialect.syntax.Star;
import dev.inlay.planner.rel.StoredNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlPivot;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlUnpivot;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Copies a query into the form that the validator takes. Every query becomes a SELECT, perhaps
 * under a WITH, and every item of FROM has an alias. A {@link TableResolver} says what stands for
 * each mention of a table.
 */
final class QueryRewriter {

  private final Set<SqlNode> rewrittenSubqueries =
      Collections.newSetFromMap(new IdentityHashMap<>());

  private final Extent extent;
  private final TableResolver resolver;

  QueryRewriter(Catalog catalog, Environment environment) {
    this.extent = new Extent(environment.expressions().cancellation());
    this.resolver = new TableResolver(catalog, environment, extent);
  }

  /** Knows what the rewritten query mentions. */
  TableResolver resolver() {
    return resolver;
  }

  SqlNode query(SqlNode node) {
    return query(node, null);
  }

  private SqlNode query(SqlNode node, @Nullable SqlOrderBy order) {
    if (node instanceof SqlWith with) {
      return with(with, order);
    }
    if (node instanceof SqlOrderBy inner && order == null) {
      return query(inner.query, inner);
    }
    return extent.nested(() -> ordered(node, order));
  }

  private SqlSelect ordered(SqlNode node, @Nullable SqlOrderBy order) {
    SqlSelect select = node instanceof SqlSelect written ? select(written) : selectAll(node);
    if (order != null) {
      SqlNodeList keys = new SqlNodeList(order.orderList, order.orderList.getParserPosition());
      if (node.isA(SqlKind.SET_QUERY)) {
        keys.replaceAll(key -> SetOperations.orderKey(key, node));
      }
      keys.replaceAll(key -> counted(ExpressionRewriter.rewrite(key)));
      select.setOrderBy(keys.isEmpty() ? null : keys);
      if (select.getGroup() == null && keys.stream().anyMatch(QueryRewriter::holdsAggregate)) {
        // Calcite does not look in ORDER BY to see whether a query aggregates.
        select.setGroupBy(new SqlNodeList(keys.getParserPosition()));
      }
      select.setOffset(
          order.offset == null ? null : ExpressionRewriter.constant("OFFSET", order.offset));
      select.setFetch(
          order.fetch == null ? null : ExpressionRewriter.constant("LIMIT", order.fetch));
    }
    rewriteSubqueries(select, new IdentityHashMap<>());
    return select;
  }

  /**
   * Rewrites the query of each subquery under a node. BETWEEN and a simple CASE use one many times,
   * and each use counts.
   *
   * @param met the sizes of those that this walk has rewritten
   */
  private void rewriteSubqueries(@Nullable SqlNode node, IdentityHashMap<SqlNode, Long> met) {
    if (node instanceof SqlNodeList list) {
      list.forEach(member -> rewriteSubqueries(member, met));
    } else if (node instanceof SqlCall call) {
      List<SqlNode> operands = call.getOperandList();
      if (call.getOperator() instanceof SubqueryOperator) {
        int last = operands.size() - 1;
        if (rewrittenSubqueries.add(call)) {
          long before = extent.size();
          call.setOperand(last, query(call.operand(last)));
          met.put(call, extent.size() - before);
        } else {
          extent.promise(met.getOrDefault(call, 0L));
        }
        operands = operands.subList(0, last);
      }
      operands.forEach(operand -> rewriteSubqueries(operand, met));
    }
  }

  private static boolean holdsAggregate(@Nullable SqlNode node) {
    return node instanceof SqlCall call
        && !SubqueryOperator.isQuery(call)
        && (call.getOperator().isAggregator()
            || call.getOperandList().stream().anyMatch(QueryRewriter::holdsAggregate));
  }

  private SqlNode with(SqlWith with, @Nullable SqlOrderBy order) {
    int outerNames = resolver.namedQueryCount();
    Set<String> defined = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    SqlNodeList items = new SqlNodeList(with.withList.getParserPosition());
    for (SqlNode node : with.withList) {
      SqlWithItem item = (SqlWithItem) node;
      if (!defined.add(StoredNames.stored(item.name.getSimple()))) {
        throw Errors.at(
            ErrorCode.INVALID_QUERY,
            "WITH defines '" + item.name + "' twice",
            item.name.getParserPosition());
      }
      Extent.Measured<SqlNode> measured = extent.measure(() -> definition(item));
      SqlNode query = measured.result();
      SqlIdentifier name = resolver.newName(item.name.getSimple(), item.name.getParserPosition());
      SqlParserPos position = item.getParserPosition();
      items.add(
          new SqlWithItem(position, name, null, query, SqlLiteral.createBoolean(false, position)));
      resolver.define(name.getSimple(), measured.size());
    }
    SqlNode body = query(with.body, order);
    resolver.keepNamedQueries(outerNames);
    return new SqlWith(with.getParserPosition(), items, body);
  }

  /** Under RECURSIVE, what follows the last UNION may mention the name that is being defined. */
  private SqlNode definition(SqlWithItem item) {
    List<SqlNode> columns = requireNonNullElse(item.columnList, List.of());
    if (!(item.recursive.booleanValue()
        && item.query instanceof SqlCall union
        && union.getOperator() instanceof SqlSetOperator operator
        && operator.getKind() == SqlKind.UNION
        && !SetOperation.isByName(operator))) {
      return ColumnAliases.rename(query(item.query), columns);
    }
    SqlParserPos position = union.getParserPosition();
    SqlNode seed = ColumnAliases.rename(query(union.operand(0)), columns);
    String name = resolver.newName(item.name.getSimple(), position).getSimple();
    RecursiveTable table = new RecursiveTable(name);
    SqlNode step = resolver.withRecursive(name, table, () -> query(union.operand(1)));
    return resolver.isMentioned(name)
        ? table.union(position, seed, step, !operator.isAll())
        : new SetOperation(operator).of(position, List.of(seed, step));
  }

  private SqlSelect select(SqlSelect written) {
    SqlNode from = written.getFrom();
    SqlSelect select =
        newSelect(
            written.getParserPosition(),
            from == null ? null : from(from, ForClauses.NONE, List.of()));
    for (SqlNode item : written.getSelectList()) {
      select.getSelectList().add(counted(selectItem(item)));
    }
    if (written.isDistinct()) {
      select.<SqlNodeList>operand(0).add(SqlSelectKeyword.DISTINCT.symbol(SqlParserPos.ZERO));
    }
    SqlNode where = written.getWhere();
    select.setWhere(where == null ? null : counted(ExpressionRewriter.condition("WHERE", where)));
    SqlNodeList group = written.getGroup();
    select.setGroupBy(group == null ? null : GroupingSets.flatten(group));
    SqlNode having = written.getHaving();
    select.setHaving(
        having == null ? null : counted(ExpressionRewriter.condition("HAVING", having)));
    SqlNode qualify = written.getQualify();
    select.setQualify(qualify == null ? null : ExpressionRewriter.rewrite(qualify));
    if (group == null && holdsAggregate(select.getQualify())) {
      select.setGroupBy(new SqlNodeList(written.getParserPosition()));
    }
    return select;
  }

  private SqlNode counted(SqlNode expression) {
    extent.add(SizedCall.sizeOf(expression));
    return expression;
  }

  private SqlSelect selectAll(SqlNode query) {
    SqlNode source =
        query.getKind() == SqlKind.EXPLICIT_TABLE ? ((SqlCall) query).operand(0) : query;
    List<SqlNode> alias =
        source.isA(SqlKind.QUERY)
            ? List.of(resolver.newName(FromColumns.WRAPPER, query.getParserPosition()))
            : List.of();
    SqlSelect select = newSelect(query.getParserPosition(), from(source, ForClauses.NONE, alias));
    select.getSelectList().add(Star.all(query.getParserPosition()));
    return select;
  }

  static SqlSelect newSelect(SqlParserPos position, @Nullable SqlNode from) {
    return new SqlSelect(
        position,
        null,
        new SqlNodeList(position),
        from,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  private static SqlNode selectItem(SqlNode item) {
    return item instanceof SqlCall call && call.getKind() == SqlKind.AS
        ? ExpressionRewriter.copy(
            call, List.of(ExpressionRewriter.rewrite(call.operand(0)), call.operand(1)))
        : ExpressionRewriter.rewrite(item);
  }

  /** {@code aliases} are the item's name and then its columns', if the user gave any. */
  private SqlNode from(SqlNode node, ForClauses clauses, List<SqlNode> aliases) {
    SqlParserPos position = node.getParserPosition();
    if (node instanceof SqlIdentifier name) {
      return aliased(
          resolver.table(name, clauses, this::query),
          aliases,
          name.getComponent(name.names.size() - 1));
    }
    SqlCall call = (SqlCall) node;
    if (call.getKind() == SqlKind.AS) {
      return from(call.operand(0), clauses, call.getOperandList().subList(1, call.operandCount()));
    }
    if (call.getOperator() instanceof PathsOperator paths) {
      SqlIdentifier name = new SqlIdentifier(paths.defaultAlias(), position);
      return aliased(resolver.read(paths, name, clauses), aliases, name);
    }
    if (call.getOperator() instanceof InspectionOperator function) {
      SqlIdentifier name = new SqlIdentifier(function.getName(), position);
      return aliased(resolver.inspect(function, name, clauses), aliases, name);
    }
    ForClauses more = clauses.with(call.getOperator());
    if (more != null) {
      return from(call.operand(0), more, aliases);
    }
    if (!clauses.equals(ForClauses.NONE)) {
      throw Errors.at(
          ErrorCode.INVALID_QUERY, "FOR must follow the name of a table, once", position);
    }

    if (call.getOperator() instanceof TableFunction function) {
      return aliased(
          function.of(position, List.of(query(arguments(call)))),
          aliases,
          new SqlIdentifier(function.getName(), position));
    }
    if (call instanceof SqlJoin join) {
      return extent.nested(
          () -> Joins.rewrite(join, side -> from(side, ForClauses.NONE, List.of())));
    }
    SqlNode source =
        switch (call.getKind()) {
          case SELECT, WITH, ORDER_BY, EXPLICIT_TABLE -> query(call);
          case VALUES -> counted(ValuesLists.rewrite(call, this::query));
          case UNION, INTERSECT, EXCEPT ->
              new SetOperation((SqlSetOperator) call.getOperator())
                  .of(position, SetOperations.operands(call).stream().map(this::query).toList());
          case UNPIVOT -> query(Pivots.select((SqlUnpivot) call));
          case PIVOT -> query(Pivots.select((SqlPivot) call));
          default -> throw Unsupported.construct(call);
        };
    List<SqlNode> names =
        aliases.isEmpty() ? List.of(resolver.newName("subquery", position)) : aliases;
    return aliased(
        source,
        source.getKind() == SqlKind.VALUES ? ValuesLists.withColumns(names, call) : names,
        names.get(0));
  }

  /** A query that selects the arguments of a table function. */
  private static SqlNode arguments(SqlCall call) {
    SqlSelect select = newSelect(call.getParserPosition(), null);
    for (SqlNode argument : call.getOperandList()) {
      // No name can be taken for this alias.
      select.getSelectList().add(SqlValidatorUtil.addAlias(argument, StoredNames.internal("")));
    }
    return select;
  }

  private static SqlNode aliased(SqlNode source, List<SqlNode> aliases, SqlNode otherwise) {
    SqlParserPos position = source.getParserPosition();
    if (aliases.size() > 1 && source.getKind() != SqlKind.VALUES) {
      SqlNode name = aliases.get(0);
      SqlSelect all = newSelect(position, aliased(source, List.of(), name));
      all.getSelectList().add(Star.all(position));
      return aliased(
          ColumnAliases.rename(all, aliases.subList(1, aliases.size())), List.of(), name);
    }
    List<SqlNode> operands = new ArrayList<>(List.of(source));
    operands.addAll(aliases.isEmpty() ? List.of(otherwise) : aliases);
    return SqlStdOperatorTable.AS.createCall(position, operands);
  }
}
