package dev.inlay.planner.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Confined;
import dev.inlay.planner.dialect.operator.Operation;
import dev.inlay.planner.dialect.operator.Over;
import dev.inlay.planner.dialect.relation.SelectedUnnest;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/** Replaces the {@link Confined} calls of one SELECT, in the places where they are allowed. */
final class ConfinedCalls extends SqlShuttle {
  private final List<SqlNode> keys;
  private boolean allowsGrouping = true;
  private boolean allowsUnnest;
  private boolean unnests;

  private ConfinedCalls(List<SqlNode> keys) {
    this.keys = keys;
  }

  /** Returns whether one of them was an UNNEST. */
  static boolean replace(SqlSelect select) {
    ConfinedCalls calls =
        new ConfinedCalls(requireNonNullElse(select.getGroup(), new ArrayList<>()));
    select.setHaving(calls.replaceIn(select.getHaving()));
    select.setQualify(calls.replaceIn(select.getQualify()));
    calls.allowsUnnest = true;
    select.getSelectList().replaceAll(calls::replaceIn);
    SqlNodeList order = select.getOrderList();
    if (order != null) {
      order.replaceAll(calls::replaceIn);
    }
    calls.allowsGrouping = false;
    calls.keys.replaceAll(calls::replaceIn);
    return calls.unnests;
  }

  private @Nullable SqlNode replaceIn(@Nullable SqlNode node) {
    return node == null ? null : node.accept(this);
  }

  @Override
  public @Nullable SqlNode visit(SqlCall call) {
    Operation operation = Calls.operation(call);
    if (operation == Confined.GROUPING && allowsGrouping) {
      return GroupingSets.answer(call, keys);
    }
    if (operation == Confined.UNNEST && allowsUnnest) {
      unnests = true;
      return Calls.of(call.getParserPosition(), SelectedUnnest.ELEMENT, call.<SqlNode>operand(0));
    }
    if (operation instanceof Over) {
      return inWindow(call);
    }
    boolean opaque =
        call.isA(SqlKind.QUERY)
            || call.getOperator().isAggregator()
            || call.getKind() == SqlKind.FILTER
            || call.getKind() == SqlKind.WITHIN_GROUP;
    return opaque ? call : super.visit(call);
  }

  private @Nullable SqlNode inWindow(SqlCall over) {
    boolean allowed = allowsUnnest;
    allowsUnnest = false;
    SqlNode replaced = super.visit(over);
    allowsUnnest = allowed;
    return replaced;
  }
}
