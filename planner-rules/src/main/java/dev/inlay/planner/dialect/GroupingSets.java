package dev.inlay.planner.dialect;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.relation.SetNumber;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/** Makes the sets of a GROUP BY into plain keys and a {@link SetNumber}, and answers GROUPING. */
final class GroupingSets {
  private static final int MAX_SETS = 4096;
  private static final BitSet NO_KEYS = new BitSet();

  private final List<SqlNode> keys = new ArrayList<>();
  private final SqlParserPos position;

  private GroupingSets(SqlParserPos position) {
    this.position = position;
  }

  /** Every key as it was written, and then a set number if there are several sets. */
  static SqlNodeList flatten(SqlNodeList written) {
    GroupingSets group = new GroupingSets(written.getParserPosition());
    List<BitSet> sets = group.product(written);
    SqlNodeList flat = new SqlNodeList(ExpressionRewriter.rewriteAll(group.keys), group.position);
    if (sets.size() > 1) {
      flat.add(Calls.of(group.position, new SetNumber(sets)));
    }
    return flat;
  }

  /** The sets of a flattened GROUP BY, or null if it has only one. */
  static @Nullable SetNumber numberOf(List<SqlNode> keys) {
    return !keys.isEmpty() && Calls.operation(keys.get(keys.size() - 1)) instanceof SetNumber number
        ? number
        : null;
  }

  /** Leaves each key once, which can be done only when names are resolved. */
  static void mergeEqualKeys(SqlNodeList keys, SetNumber number) {
    List<SqlNode> written = List.copyOf(keys.subList(0, keys.size() - 1));
    keys.clear();
    for (SqlNode key : written) {
      if (positionOf(key, keys) < 0) {
        keys.add(key);
      }
    }
    List<BitSet> sets = new ArrayList<>();
    for (BitSet set : number.sets()) {
      BitSet merged = new BitSet();
      set.stream().forEach(key -> merged.set(positionOf(written.get(key), keys)));
      sets.add(merged);
    }
    keys.add(Calls.of(keys.getParserPosition(), new SetNumber(sets)));
  }

  /** What a call of GROUPING gives: a bit for each operand, set where that is not grouped by. */
  static SqlNode answer(SqlCall call, List<SqlNode> keys) {
    SqlParserPos position = call.getParserPosition();
    List<Integer> asked = call.getOperandList().stream().map(key -> positionOf(key, keys)).toList();
    if (asked.isEmpty() || asked.size() >= Long.SIZE || asked.contains(-1)) {
      throw Errors.at(
          ErrorCode.INVALID_QUERY, "GROUPING takes 1 to 63 keys of the GROUP BY", position);
    }
    SetNumber number = numberOf(keys);
    if (number == null) {
      return Calls.literal(position, 0L, SimpleType.BIGINT);
    }
    List<Long> answers = new ArrayList<>();
    for (BitSet set : number.sets()) {
      long bits = 0;
      for (int key : asked) {
        bits = (bits << 1) | (set.get(key) ? 0 : 1);
      }
      answers.add(bits);
    }
    SqlNode one = Calls.literal(position, 1L, SimpleType.INTEGER);
    return Calls.function(
        position,
        "element_at",
        Calls.literal(position, answers, new ListType(SimpleType.BIGINT)),
        Calls.function(position, "+", keys.get(keys.size() - 1), one));
  }

  private static int positionOf(SqlNode key, List<SqlNode> keys) {
    for (int i = 0; i < keys.size(); i++) {
      if (keys.get(i).equalsDeep(key, Litmus.IGNORE)) {
        return i;
      }
    }
    return -1;
  }

  private List<BitSet> setsOf(SqlNode element) {
    if (element instanceof SqlNodeList) {
      return List.of(NO_KEYS);
    }
    List<SqlNode> parts = element instanceof SqlCall call ? call.getOperandList() : List.of();
    List<BitSet> sets = new ArrayList<>();
    switch (element.getKind()) {
      case ROW -> sets.addAll(product(parts));
      case GROUPING_SETS -> parts.forEach(part -> sets.addAll(setsOf(part)));
      case ROLLUP -> {
        sets.add(NO_KEYS);
        parts.forEach(part -> sets.addAll(0, pairs(List.of(sets.get(0)), setsOf(part))));
      }
      case CUBE -> {
        sets.add(NO_KEYS);
        parts.forEach(part -> sets.addAll(0, pairs(sets, setsOf(part))));
      }
      default -> {
        sets.add(ImmutableBitSet.of(keys.size()).toBitSet());
        keys.add(element);
      }
    }
    return sets;
  }

  private List<BitSet> product(List<SqlNode> elements) {
    List<BitSet> sets = List.of(NO_KEYS);
    for (SqlNode element : elements) {
      sets = pairs(sets, setsOf(element));
    }
    return sets;
  }

  /** The union of each set on the left with each on the right. */
  private List<BitSet> pairs(List<BitSet> left, List<BitSet> right) {
    if ((long) left.size() * right.size() > MAX_SETS) {
      throw Errors.unsupported("A GROUP BY of more than " + MAX_SETS + " sets", position);
    }
    List<BitSet> unions = new ArrayList<>();
    for (BitSet first : left) {
      for (BitSet second : right) {
        BitSet union = (BitSet) first.clone();
        union.or(second);
        unions.add(union);
      }
    }
    return unions;
  }
}
