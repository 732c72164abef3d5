package dev.inlay.planner.dialect;

import com.google.common.collect.ImmutableList;
import dev.inlay.engine.plan.JoinKind;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Confined;
import dev.inlay.planner.dialect.operator.Operation;
import dev.inlay.planner.dialect.operator.Operation.Form;
import dev.inlay.planner.dialect.operator.Placeholder;
import dev.inlay.planner.dialect.operator.StandardOperators;
import dev.inlay.planner.dialect.relation.Draws;
import dev.inlay.planner.dialect.relation.QueryOperator;
import dev.inlay.planner.dialect.relation.SelectedUnnest;
import dev.inlay.planner.dialect.relation.SetNumber;
import dev.inlay.planner.dialect.window.WindowExtraction;
import dev.inlay.planner.rel.ComputedValues;
import dev.inlay.planner.rel.JoinRel;
import dev.inlay.planner.rel.RelTypes;
import dev.inlay.planner.subquery.Lateral;
import dev.inlay.planner.subquery.Parts;
import dev.inlay.planner.subquery.SubqueryRemoval;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Calcite's converter, set to copy expressions as they are and to simplify nothing. */
final class Converter extends SqlToRelConverter {
  private static final Config CONFIG =
      SqlToRelConverter.config()
          .withExpand(false)
          .withRemoveSortInSubQuery(false)
          .withInSubQueryThreshold(Integer.MAX_VALUE)
          .withRelBuilderConfigTransform(
              builder -> builder.withSimplify(false).withSimplifyValues(false).withBloat(-1));

  private final Validator types;
  private final Extent extent;
  private final SubqueryRemoval subqueries;
  private final Draws draws = new Draws();

  Converter(Validator validator, Prepare.CatalogReader tables, RelOptCluster cluster) {
    super(
        (rowType, query, schemaPath, viewPath) -> {
          throw new IllegalStateException("Views are expanded before conversion");
        },
        validator,
        tables,
        cluster,
        call -> null,
        CONFIG);
    this.types = validator;
    this.extent = new Extent(validator.cancellation());
    this.subqueries = new SubqueryRemoval(validator.cancellation());
  }

  /** Converted as a subquery would be, which leaves out the columns that only ORDER BY needs. */
  RelNode convert(SqlNode query) {
    return subqueries.apply(convertQueryRecursive(query, false, null).rel);
  }

  @Override
  protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard blackboard) {
    extent.add(1);
    if (node.getKind() == SqlKind.AS) {
      return blackboard.convertExpression(((SqlCall) node).operand(0));
    }
    Operation operation = Calls.operation(node);
    if (operation == null) {
      return null;
    }
    if (operation instanceof Confined confined) {
      throw confined.misplaced(node.getParserPosition());
    }
    if (operation instanceof InputColumn column) {
      return rexBuilder.makeInputRef(blackboard.root(), column.position());
    }
    SqlCall call = (SqlCall) node;
    List<RexNode> operands = convertOperands(call, blackboard);
    if (operation instanceof Placeholder.Subquery subquery) {
      subqueries.define(subquery, convert(types.subqueries().query(subquery)));
    }
    if (operation instanceof Operation.FieldAt field) {
      return rexBuilder.makeFieldAccess(operands.get(0), field.index());
    }
    RelDataType type = types.deriveType(blackboard.scope, call);
    if (!call.getOperator().isDeterministic()) {
      return rexBuilder.makeCall(
          type, draws.operatorFor(operation, call.getParserPosition()), operands);
    }
    SqlOperator standard = StandardOperators.operatorFor(operation);
    boolean truths =
        operands.stream().allMatch(operand -> SqlTypeUtil.isBoolean(operand.getType()));
    if (operation instanceof Operation.Truth && truths) {
      return operands.get(0);
    }
    if (standard != null && (operation == Form.AND || operation == Form.OR)) {
      // Calcite's junctions are flat, and take nothing that has yet to be cast.
      return truths
          ? rexBuilder.makeCall(type, standard, RexUtil.flatten(operands, standard))
          : rexBuilder.makeCall(type, call.getOperator(), operands);
    }
    return rexBuilder.makeCall(type, standard == null ? call.getOperator() : standard, operands);
  }

  @Override
  protected void convertFrom(
      Blackboard blackboard, @Nullable SqlNode from, @Nullable List<String> fieldNames) {
    if (from instanceof SqlJoin join) {
      blackboard.setRoot(extent.nested(() -> convertJoin(join)), false);
      return;
    }
    if (from == null || from.getKind() != SqlKind.VALUES) {
      super.convertFrom(blackboard, from, fieldNames);
      return;
    }
    List<List<RexNode>> rows =
        ((SqlCall) from)
            .getOperandList().stream()
                .map(row -> convertOperands((SqlCall) row, blackboard))
                .toList();
    RelDataType rowType = RelTypes.row(RelTypes.fields(types.getValidatedNodeType(from)));
    blackboard.setRoot(new ComputedValues(cluster, rowType, rows), true);
  }

  private RelNode convertJoin(SqlJoin join) {
    RelNode left = convertSide(join.getLeft());
    RelNode right = convertSide(join.getRight());
    Blackboard both = createBlackboard(types.getJoinScope(join), null, false);
    both.setRoot(new JoinRel(left, right, JoinKind.INNER, List.of()), false);
    SqlNode condition = join.getCondition();
    List<RexNode> conditions =
        condition == null ? List.of() : RelOptUtil.conjunctions(both.convertExpression(condition));
    SqlCall taken = join instanceof LateralJoin lateral ? lateral.correlation() : null;
    if (taken != null || Joins.kind(join) != JoinKind.INNER) {
      Draws.refuseRepeats(conditions);
    }
    if (taken != null && Calls.operation(taken) instanceof Placeholder.Subquery subquery) {
      boolean outer = Joins.kind(join) == JoinKind.LEFT;
      return new Lateral(left, right, subquery, convertOperands(taken, both), outer, conditions);
    }
    RelNode joined = draws.isolate(Parts.join(left, right, Joins.kind(join), conditions));
    // Calcite counts on the columns of every item of FROM, even those that no name can reach.
    return join instanceof FilteringJoin ? Parts.padded(joined, right) : joined;
  }

  private RelNode convertSide(SqlNode side) {
    Blackboard blackboard = createBlackboard(types.getJoinScope(side), null, false);
    convertFrom(blackboard, side);
    return Parts.nullable(blackboard.root());
  }

  /** Calcite's own would ask for metadata, to see whether the aggregate can be left out. */
  @Override
  protected RelNode createAggregate(
      Blackboard blackboard,
      ImmutableBitSet keys,
      ImmutableList<ImmutableBitSet> keySets,
      List<AggregateCall> calls) {
    return SetNumber.aggregate(blackboard.root(), keys, calls);
  }

  /** Calcite's own would insist that a column which was NOT NULL is still so after a join. */
  @Override
  public RelRoot convertWith(SqlWith with, boolean top) {
    return convertQueryRecursive(with.body, top, null);
  }

  @Override
  protected RelNode convertSetOp(SqlCall call) {
    return ((QueryOperator) call.getOperator())
        .convert(call.getOperandList().stream().map(this::convert).toList());
  }

  @Override
  public RelNode convertSelect(SqlSelect select, boolean top) {
    RelNode converted = extent.nested(() -> super.convertSelect(select, top));
    RelNode rel = WindowExtraction.apply(draws.isolate(converted));
    return types.selectsUnnest(select) ? SelectedUnnest.extract(rel) : rel;
  }

  private static List<RexNode> convertOperands(SqlCall call, Blackboard blackboard) {
    return call.getOperandList().stream().map(blackboard::convertExpression).toList();
  }
}
