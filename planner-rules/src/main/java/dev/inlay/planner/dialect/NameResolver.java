package dev.inlay.planner.dialect;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.planner.dialect.FromColumns.Column;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Confined;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.operator.Operation;
import dev.inlay.planner.dialect.operator.Over;
import dev.inlay.planner.dialect.operator.SizedCall;
import dev.inlay.planner.dialect.relation.SetNumber;
import dev.inlay.planner.dialect.syntax.Star;
import dev.inlay.planner.dialect.window.Qualify;
import dev.inlay.planner.dialect.window.WindowPlacement;
import dev.inlay.planner.rel.RelTypes;
import dev.inlay.planner.rel.StoredNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the stars, aliases, ordinals and names of one SELECT with what they mean, so that
 * Calcite sees only columns, each spelled in one way.
 *
 * <p>A name is a column if there is one, and otherwise an alias. The alias comes first for a bare
 * name in ORDER BY, and in HAVING and ORDER BY wherever the column would be an error for not being
 * grouped.
 */
final class NameResolver {
  /**
   * The functions that SQL calls without parentheses. A column or an alias of the same name comes
   * first.
   */
  private static final Set<String> BARE_FUNCTIONS =
      Set.of("current_catalog", "current_role", "current_schema", "current_user", "session_user");

  private final SqlSelect select;
  private final SqlValidatorScope scope;
  private final Subqueries subqueries;
  private final Subqueries.@Nullable Enclosure enclosure;
  private final FromColumns columns;
  private final Stars stars;
  private final List<Item> items = new ArrayList<>();

  /** An expression, with the label that it has as a column of the result. */
  record Item(SqlNode expression, String label) {}

  /** The scope and the columns are those of the whole SELECT, or of one of its joins. */
  NameResolver(
      SqlSelect select, SqlValidatorScope scope, FromColumns columns, Subqueries subqueries) {
    this.select = select;
    this.scope = scope;
    this.columns = columns;
    this.subqueries = subqueries;
    this.stars = new Stars(this, columns);
    this.enclosure = subqueries.innermost();
  }

  void resolveClauses() {
    SqlNodeList selectList = select.getSelectList();
    selectList.forEach(this::addItems);
    Limit.PLAN_SIZE.check(
        items.stream().mapToLong(item -> SizedCall.sizeOf(item.expression())).sum(),
        "A select list, with its aliases in place,");
    if (items.isEmpty()) {
      throw Errors.at(
          ErrorCode.INVALID_QUERY,
          "EXCLUDE leaves no column",
          selectList.get(0).getParserPosition());
    }
    selectList.clear();
    List<String> names = StoredNames.unique(items.stream().map(Item::label).toList());
    for (int i = 0; i < items.size(); i++) {
      selectList.add(SqlValidatorUtil.addAlias(items.get(i).expression(), names.get(i)));
    }

    SqlNode where = select.getWhere();
    select.setWhere(where == null ? null : resolve(where));
    SqlNodeList group = select.getGroup();
    if (group != null && !group.isEmpty()) {
      resolveGroup(group);
    }
    SqlNode having = select.getHaving();
    select.setHaving(having == null ? null : preferAliases(resolve(having)));
    SqlNodeList order = select.getOrderList();
    if (order != null) {
      expandAll(order);
      order.replaceAll(this::resolveOrder);
    }
    WindowPlacement.check(select);
    SqlNode qualify = select.getQualify();
    if (qualify != null) {
      select.setQualify(
          Qualify.resolve(
              qualify, select, condition -> preferAliases(resolve(condition)), this::resolveOrder));
    }
  }

  private void addItems(SqlNode node) {
    if (Star.find(node) != null) {
      items.addAll(stars.expand(node));
    } else if (node instanceof SqlCall as && as.getKind() == SqlKind.AS) {
      addItem(resolve(as.operand(0)), StoredNames.stored(as.<SqlIdentifier>operand(1).getSimple()));
    } else {
      items.add(resolveName(node));
    }
  }

  /** UNNEST of a struct stands for its fields. */
  private void addItem(SqlNode value, String label) {
    SqlNode nested =
        Calls.operation(value) == Confined.UNNEST ? ((SqlCall) value).operand(0) : null;
    if (nested != null && scope.getValidator().deriveType(scope, nested).isStruct()) {
      SqlParserPos position = value.getParserPosition();
      fieldsOf(nested, "*", position).forEach(field -> items.add(item(nested, field, position)));
    } else {
      items.add(new Item(value, label));
    }
  }

  static Item item(Column column, SqlParserPos position) {
    return new Item(column.expression(position), column.label());
  }

  static Item item(SqlNode struct, RelDataTypeField field, SqlParserPos position) {
    return new Item(
        Calls.of(position, new Operation.FieldAt(field.getIndex()), struct),
        StoredNames.stored(field.getName()));
  }

  SqlNode resolve(SqlNode node) {
    if (node instanceof SqlCall call && call.getOperator() instanceof Star) {
      return stars.current(call);
    }
    if (Calls.operation(node) == Confined.COLUMN_NAME) {
      return Calls.text(node.getParserPosition(), resolveName(((SqlCall) node).operand(0)).label());
    }
    if (node instanceof SqlCall call && call.getOperator() instanceof SubqueryOperator) {
      return subqueries.resolve(call, this, scope);
    }
    SqlNode count = TableCount.rewrite(node, select.getFrom(), columns);
    if (count != null) {
      return count;
    }
    return node instanceof SqlIdentifier || Calls.operation(node) instanceof Operation.Member
        ? resolveName(node).expression()
        : mapOperands((SqlCall) node, this::resolve);
  }

  /** An identifier, or a field of an expression. */
  private Item resolveName(SqlNode node) {
    SqlParserPos position = node.getParserPosition();
    if (Calls.operation(node) instanceof Operation.Member member) {
      return field(resolve(((SqlCall) node).operand(0)), member.field(), position);
    }
    SqlIdentifier name = (SqlIdentifier) node;
    if (name.isStar()) {
      throw Errors.at(ErrorCode.SYNTAX, "A star cannot be part of an expression", position);
    }
    Item item = lookUp(name);
    if (item == null
        && name.isSimple()
        && BARE_FUNCTIONS.contains(name.getSimple().toLowerCase(Locale.ROOT))) {
      return new Item(Calls.function(position, name.getSimple()), name.getSimple());
    }
    if (item == null) {
      throw columns.unknown(name, items.stream().map(Item::label).toList());
    }
    return item;
  }

  private @Nullable Item lookUp(SqlIdentifier name) {
    SqlParserPos position = name.getParserPosition();
    FromColumns.Match match = columns.find(name);
    if (match != null) {
      return fields(item(match.column(), position), match.fields(), position);
    }
    Item alias = alias(name.names.get(0), position);
    Item outer =
        enclosure == null || (alias != null && name.isSimple())
            ? null
            : enclosure.names().lookUp(name);
    if (enclosure != null && outer != null) {
      return new Item(enclosure.take(outer.expression()), outer.label());
    }
    return alias == null ? null : fields(alias, name.names.subList(1, name.names.size()), position);
  }

  private Item fields(Item struct, List<String> path, SqlParserPos position) {
    Item item = struct;
    for (String field : path) {
      item = field(item.expression(), field, position);
    }
    return item;
  }

  List<RelDataTypeField> fieldsOf(SqlNode struct, String wanted, SqlParserPos position) {
    RelDataType type = scope.getValidator().deriveType(scope, struct);
    if (!type.isStruct()) {
      throw Errors.at(
          ErrorCode.TYPE_MISMATCH,
          "A value of type " + RelTypes.toEngine(type) + " has no field '" + wanted + "'",
          position);
    }
    return type.getFieldList();
  }

  Item field(SqlNode struct, String name, SqlParserPos position) {
    List<RelDataTypeField> fields = fieldsOf(struct, name, position);
    List<RelDataTypeField> found = StoredNames.matching(name, fields, RelDataTypeField::getName);
    if (found.isEmpty()) {
      List<String> known =
          fields.stream().map(field -> StoredNames.stored(field.getName())).toList();
      throw Errors.unknown(ErrorCode.UNKNOWN_COLUMN, "field", name, known, position);
    }
    if (found.size() > 1) {
      throw FromColumns.ambiguous(name, position);
    }
    return item(struct, found.get(0), position);
  }

  private @Nullable Item alias(String name, SqlParserPos position) {
    List<Item> found = StoredNames.matching(name, items, Item::label);
    for (Item item : found) {
      if (!same(item.expression(), found.get(0).expression())) {
        throw FromColumns.ambiguous(name, position);
      }
    }
    return found.isEmpty() ? null : found.get(0);
  }

  /** A key of GROUP BY or ORDER BY, where a whole number counts the select items. */
  private SqlNode resolveKey(SqlNode key, String clause) {
    if (Calls.operation(key) instanceof Operation.Literal literal
        && Types.isInteger(literal.constant().type())
        && literal.constant().value() instanceof Long ordinal) {
      if (ordinal < 1 || ordinal > items.size()) {
        throw Errors.at(
            ErrorCode.INVALID_QUERY,
            clause
                + " "
                + ordinal
                + " is not between 1 and "
                + items.size()
                + ", the number of columns",
            key.getParserPosition());
      }
      return items.get((int) (ordinal - 1)).expression();
    }
    return resolve(key);
  }

  /**
   * A constant key divides no rows. It is left out, or Calcite would put the key's column in the
   * place of that constant everywhere, even where a function needs a constant.
   */
  private void resolveGroup(SqlNodeList keys) {
    if (keys.get(0) instanceof SqlIdentifier all && all.isStar()) {
      keys.clear();
      items.stream().map(Item::expression).filter(NameResolver::isKey).forEach(keys::add);
      if (keys.isEmpty() && items.stream().noneMatch(item -> readsGroups(item.expression()))) {
        throw Errors.unsupported("GROUP BY ALL with only constants", all.getParserPosition());
      }
      if (keys.isEmpty()) {
        return;
      }
    } else {
      keys.replaceAll(key -> resolveKey(key, "GROUP BY"));
    }
    SetNumber number = GroupingSets.numberOf(keys);
    if (number != null) {
      GroupingSets.mergeEqualKeys(keys, number);
      return;
    }
    keys.removeIf(key -> ExpressionRewriter.firstToReadRows(key) == null);
    if (keys.isEmpty()) {
      // With no key at all, no rows would give one group.
      keys.add(Calls.literal(keys.getParserPosition(), null, SimpleType.NULL));
    }
  }

  /** Whether GROUP BY ALL takes a select item. */
  private static boolean isKey(SqlNode item) {
    return ExpressionRewriter.firstToReadRows(item) != null && !readsGroups(item);
  }

  static boolean readsGroups(SqlNode node) {
    return node instanceof SqlCall call
        && !call.isA(SqlKind.QUERY)
        && (call.getOperator().isAggregator()
            || Calls.operation(call) instanceof Over
            || Calls.operation(call) == Confined.GROUPING
            || call.getOperandList().stream().anyMatch(NameResolver::readsGroups));
  }

  /** ORDER BY ALL is parsed as a star, and stands for every ordinal. */
  private void expandAll(SqlNodeList order) {
    SqlNode first = order.get(0);
    if (order.size() == 1 && withOrdinal(first, 1) != null) {
      order.clear();
      for (long ordinal = 1; ordinal <= items.size(); ordinal++) {
        order.add(withOrdinal(first, ordinal));
      }
    }
  }

  /** The key with an ordinal in the place of its star, or null if it has none. */
  private static @Nullable SqlNode withOrdinal(SqlNode key, long ordinal) {
    if (key instanceof SqlCall call && ExpressionRewriter.isDirection(call)) {
      SqlNode inner = withOrdinal(call.operand(0), ordinal);
      return inner == null ? null : ExpressionRewriter.copy(call, List.of(inner));
    }
    return key instanceof SqlIdentifier name && name.isStar() && name.names.size() == 1
        ? Calls.literal(key.getParserPosition(), ordinal, SimpleType.INTEGER)
        : null;
  }

  private SqlNode resolveOrder(SqlNode key) {
    if (ExpressionRewriter.isDirection(key)) {
      return mapOperands((SqlCall) key, this::resolveOrder);
    }
    Item item =
        key instanceof SqlIdentifier name && name.isSimple()
            ? alias(name.getSimple(), key.getParserPosition())
            : null;
    return item == null ? preferAliases(resolveKey(key, "ORDER BY")) : item.expression();
  }

  /** Where a resolved expression has a column that is not grouped, tries the alias of that name. */
  private SqlNode preferAliases(SqlNode node) {
    SqlNodeList group = select.getGroup();
    if (!scope.getValidator().isAggregate(select)
        || node.getKind() == SqlKind.FILTER
        || (group != null && group.stream().anyMatch(key -> same(key, node)))) {
      return node;
    }
    if (node instanceof SqlCall call) {
      return call.getOperator().isAggregator() ? node : mapOperands(call, this::preferAliases);
    }
    Item item = alias(((SqlIdentifier) node).names.get(1), node.getParserPosition());
    return item == null ? node : item.expression();
  }

  static boolean same(SqlNode left, SqlNode right) {
    return left.equalsDeep(right, Litmus.IGNORE);
  }

  private static SqlNode mapOperands(SqlCall call, UnaryOperator<SqlNode> mapper) {
    return call.operandCount() == 0
        ? call
        : ExpressionRewriter.copy(call, call.getOperandList().stream().map(mapper).toList());
  }
}
