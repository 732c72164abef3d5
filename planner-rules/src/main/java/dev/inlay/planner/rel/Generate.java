package dev.inlay.planner.rel;

import dev.inlay.engine.generator.Generator;
import dev.inlay.engine.generator.Series;
import dev.inlay.engine.generator.Unnest;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;

/**
 * The rows that a function gives for each row of the input, whose last columns are the arguments.
 * It returns the other columns, and then the function's.
 */
public final class Generate extends SingleRel {
  private final Call call;

  /** The functions that give rows. */
  public enum Kind {
    UNNEST,
    GENERATE_SERIES,
    RANGE;

    public Generator bind(List<DataType> arguments, ZoneId zone) {
      return this == UNNEST
          ? new Unnest(arguments)
          : new Series(arguments.get(0), arguments.get(2), this == GENERATE_SERIES, zone);
    }
  }

  /**
   * A use of a function.
   *
   * @param outer whether a row for which it gives nothing is kept, with NULLs
   * @param numbered whether a last column counts its rows from 1
   */
  public record Call(Kind kind, int arity, boolean outer, boolean numbered) {}

  public Generate(RelNode input, Call call) {
    super(input.getCluster(), input.getCluster().traitSetOf(Convention.NONE), input);
    this.call = call;
  }

  public Call call() {
    return call;
  }

  /** How many of the input's columns are returned. */
  public int keptCount() {
    return input.getRowType().getFieldCount() - call.arity();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Generate(sole(inputs), call);
  }

  @Override
  protected RelDataType deriveRowType() {
    List<RelDataType> given = RelOptUtil.getFieldTypeList(input.getRowType());
    List<DataType> arguments = given.stream().skip(keptCount()).map(RelTypes::toEngine).toList();
    List<RelDataType> types = new ArrayList<>(given.subList(0, keptCount()));
    call.kind()
        .bind(arguments, ZoneOffset.UTC)
        .types()
        .forEach(type -> types.add(RelTypes.toCalcite(type)));
    if (call.numbered()) {
      types.add(RelTypes.toCalcite(SimpleType.BIGINT));
    }
    return RelTypes.unnamed(types);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("call", call);
  }
}
