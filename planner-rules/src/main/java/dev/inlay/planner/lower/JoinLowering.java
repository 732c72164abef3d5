package dev.inlay.planner.lower;

import dev.inlay.engine.expression.ColumnReference;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.plan.JoinKey;
import dev.inlay.engine.plan.JoinKind;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.source.RuntimeCondition;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.planner.rel.Equality;
import dev.inlay.planner.rel.JoinRel;
import dev.inlay.planner.rel.Rexes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Makes the engine's join: each equality of the two sides becomes a key, cast to one type. */
final class JoinLowering {
  private final JoinRel join;
  private final ExpressionLowering lowering;
  private final Input left;
  private final Input right;
  private final List<JoinKey> keys = new ArrayList<>();
  private final List<RuntimeCondition> feedback = new ArrayList<>();

  /** An input, and the keys that have to be computed from it. They follow its own columns. */
  private static final class Input {
    private final List<DataType> types;
    private final List<Expression> computed = new ArrayList<>();
    private Plan plan;

    Input(Plan plan) {
      this.plan = plan;
      this.types = plan.types();
    }

    int positionOf(Expression key) {
      if (key instanceof ColumnReference column) {
        return column.index();
      }
      computed.add(key);
      return types.size() + computed.size() - 1;
    }

    Plan withKeys() {
      return computed.isEmpty()
          ? plan
          : new Plan.Project(plan, Rexes.concat(references(types, 0), computed));
    }
  }

  JoinLowering(JoinRel join, Plan left, Plan right, ExpressionLowering lowering) {
    this.join = join;
    this.lowering = lowering;
    this.left = new Input(left);
    this.right = new Input(right);
  }

  Plan lower() {
    int leftWidth = join.leftWidth();
    List<RexNode> others = new ArrayList<>();
    for (RexNode condition : join.conditions()) {
      boolean tested = join.kind() == JoinKind.MARK && keys.isEmpty();
      Equality key = tested ? Equality.of(condition) : Equality.keyOf(condition, leftWidth);
      if (key == null) {
        others.add(condition);
      } else {
        addKey(key);
      }
    }
    Plan probe = left.withKeys();
    Plan build = right.withKeys();
    int added = left.computed.size();
    Expression residual =
        others.isEmpty()
            ? null
            : lowering.conjunction(
                Rexes.move(others, at -> at < leftWidth ? at : at + added),
                Rexes.concat(probe.types(), build.types()));
    Plan plan = new Plan.Join(probe, build, join.kind(), keys, residual, feedback);
    return added + right.computed.size() == 0 ? plan : withoutKeys(plan);
  }

  private void addKey(Equality key) {
    Expression probe = lowering.lower(key.left(), left.types);
    Expression build = lowering.lower(RexUtil.shift(key.right(), -join.leftWidth()), right.types);
    List<Expression> pair = lowering.environment().expressions().comparable(probe, build);
    DataType type = pair.get(0).type();
    if (probe instanceof ColumnReference column
        && holdAlike(probe.type(), type)
        && !type.isNested()
        && !key.nullsMatch()
        && join.kind().ignoresUnmatchedLeft()) {
      left.plan =
          new RuntimePlacement(join.getLeft(), keys.size(), feedback)
              .place(left.plan, column.index());
    }
    keys.add(
        new JoinKey(left.positionOf(pair.get(0)), right.positionOf(pair.get(1)), key.nullsMatch()));
  }

  /** Whole numbers, and decimals of one scale, are held alike whatever their width. */
  private static boolean holdAlike(DataType from, DataType to) {
    if (from instanceof DecimalType narrow && to instanceof DecimalType wide) {
      return narrow.scale() == wide.scale();
    }
    return from.equals(to) || (Types.isInteger(from) && Types.isInteger(to));
  }

  private Plan withoutKeys(Plan plan) {
    List<Expression> kept = new ArrayList<>();
    int start = 0;
    if (join.returnsLeft()) {
      kept.addAll(references(left.types, 0));
      start = left.types.size() + left.computed.size();
    }
    if (join.returnsRight()) {
      kept.addAll(references(right.types, start));
    }
    if (join.returnsMark()) {
      kept.add(new ColumnReference(start, SimpleType.BOOLEAN));
    }
    return new Plan.Project(plan, kept);
  }

  private static List<Expression> references(List<DataType> types, int start) {
    return IntStream.range(0, types.size())
        .<Expression>mapToObj(i -> new ColumnReference(start + i, types.get(i)))
        .toList();
  }
}
