package dev.inlay.planner.dialect.relation;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.planner.dialect.operator.RexCalls;
import dev.inlay.planner.rel.Generate;
import dev.inlay.planner.rel.Rexes;
import dev.inlay.planner.rel.UnionAll;
import dev.inlay.planner.rule.Rels;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * UNION, INTERSECT or EXCEPT. Each is a UNION ALL at heart: the last two count how often each side
 * has a row, and repeat it as often as those counts say.
 */
public final class SetOperation extends QueryOperator {
  private static final String BY_NAME = " BY NAME";

  private final SqlKind written;
  private final boolean keepsDuplicates;

  /** UNION takes any number of operands, and the others take two. */
  public SetOperation(SqlSetOperator operator) {
    super(operator.getName());
    this.written = operator.getKind();
    this.keepsDuplicates = operator.isAll();
  }

  /** The operator as it is parsed. */
  public static SqlSetOperator unionByName(boolean all) {
    SqlSetOperator union = all ? SqlStdOperatorTable.UNION_ALL : SqlStdOperatorTable.UNION;
    return new SqlSetOperator(union.getName() + BY_NAME, SqlKind.UNION, union.getLeftPrec(), all);
  }

  public static boolean isByName(SqlOperator operator) {
    return operator.getName().endsWith(BY_NAME);
  }

  @Override
  List<Field> columns(List<List<Field>> operands) {
    if (isByName(this)) {
      return columnsByName(operands);
    }
    List<Field> columns = new ArrayList<>(operands.get(0));
    for (List<Field> operand : operands) {
      requireSameWidth(getName(), columns, operand);
      for (int i = 0; i < columns.size(); i++) {
        Field column = columns.get(i);
        columns.set(i, new Field(column.name(), common(column, operand.get(i).type())));
      }
    }
    return columns;
  }

  private List<Field> columnsByName(List<List<Field>> operands) {
    List<Field> columns = new ArrayList<>();
    for (List<Field> operand : operands) {
      for (int i = 0; i < operand.size(); i++) {
        Field column = operand.get(i);
        if (indexOf(column, operand) != i) {
          throw new InlayException(
              ErrorCode.INVALID_QUERY,
              "A side of " + getName() + " has two columns named '" + column.name() + "'");
        }
        int known = indexOf(column, columns);
        if (known < 0) {
          columns.add(column);
        } else {
          columns.set(
              known,
              new Field(columns.get(known).name(), common(columns.get(known), column.type())));
        }
      }
    }
    return columns;
  }

  private static int indexOf(Field column, List<Field> columns) {
    return IntStream.range(0, columns.size())
        .filter(i -> columns.get(i).name().equalsIgnoreCase(column.name()))
        .findFirst()
        .orElse(-1);
  }

  /** One side, with its columns where those of the result are, and NULL for any that it lacks. */
  private RelNode arrange(RelNode side, List<Field> columns) {
    if (!isByName(this)) {
      return conform(side, columns);
    }
    List<Field> own = columnsOf(side);
    List<RexNode> values = new ArrayList<>();
    for (Field column : columns) {
      int index = indexOf(column, own);
      values.add(
          index < 0
              ? RexCalls.literal(null, column.type())
              : RexInputRef.of(index, side.getRowType()));
    }
    return conform(Rels.project(side, values), columns);
  }

  static void requireSameWidth(String operator, List<Field> left, List<Field> right) {
    if (left.size() != right.size()) {
      throw new InlayException(
          ErrorCode.INVALID_QUERY,
          "The sides of "
              + operator
              + " differ in their number of columns: "
              + left.size()
              + " and "
              + right.size());
    }
  }

  /** As in DuckDB, whatever meets text becomes text. */
  private DataType common(Field column, DataType other) {
    if (column.type() == SimpleType.VARCHAR || other == SimpleType.VARCHAR) {
      return SimpleType.VARCHAR;
    }
    DataType common = Types.common(column.type(), other);
    if (common == null) {
      throw new InlayException(
          ErrorCode.TYPE_MISMATCH,
          "%s cannot combine %s and %s in column '%s'"
              .formatted(getName(), column.type(), other, column.name()));
    }
    return common;
  }

  @Override
  public RelNode convert(List<RelNode> operands) {
    List<Field> columns = columns(operands.stream().map(QueryOperator::columnsOf).toList());
    List<RelNode> sides = operands.stream().map(side -> arrange(side, columns)).toList();
    if (written != SqlKind.UNION) {
      return conform(repeat(countSides(sides, columns.size()), columns.size()), columns);
    }
    RelNode all = UnionAll.of(sides);
    return keepsDuplicates ? all : group(all, columns.size(), List.of());
  }

  /** Each distinct row, then how often the left side has it, then how often the right side has. */
  private static RelNode countSides(List<RelNode> sides, int width) {
    List<RelNode> marked = new ArrayList<>();

    for (int side = 0; side < 2; side++) {
      RelNode input = sides.get(side);
      List<RexNode> columns = new ArrayList<>(Rexes.columns(input));
      columns.add(RexCalls.literal(side == 0 ? Long.valueOf(1) : null, SimpleType.BOOLEAN));
      columns.add(RexCalls.literal(side == 1 ? Long.valueOf(1) : null, SimpleType.BOOLEAN));
      marked.add(Rels.project(input, columns));
    }
    RelNode both = new UnionAll(marked);
    return group(
        both,
        width,
        List.of(
            RexCalls.aggregate("count", List.of(width), both),
            RexCalls.aggregate("count", List.of(width + 1), both)));
  }

  private RelNode repeat(RelNode counted, int width) {
    RexNode one = RexCalls.literal(1L, SimpleType.BIGINT);
    RexNode left = RexInputRef.of(width, counted.getRowType());
    RexNode right = RexInputRef.of(width + 1, counted.getRowType());
    RexNode copies =
        RexCalls.function(
            written == SqlKind.INTERSECT ? "least" : "-",
            SimpleType.BIGINT,
            keepsDuplicates ? left : RexCalls.function("least", SimpleType.BIGINT, left, one),
            right);
    List<RexNode> columns = new ArrayList<>(Rexes.columns(counted).subList(0, width));
    columns.addAll(List.of(one, copies, one));
    return new Generate(
        Rels.project(counted, columns),
        new Generate.Call(
            Generate.Kind.GENERATE_SERIES, 3, /* outer= */ false, /* numbered= */ false));
  }

  private static RelNode group(RelNode input, int keyCount, List<AggregateCall> calls) {
    return LogicalAggregate.create(input, List.of(), ImmutableBitSet.range(keyCount), null, calls);
  }
}
