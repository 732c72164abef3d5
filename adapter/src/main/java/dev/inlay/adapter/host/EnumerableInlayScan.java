package dev.inlay.adapter.host;

import dev.inlay.adapter.host.prune.Pruning;
import dev.inlay.adapter.session.Result;
import dev.inlay.planner.rel.ScanWork;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.adapter.enumerable.PhysType;
import org.apache.calcite.adapter.enumerable.PhysTypeImpl;
import org.apache.calcite.adapter.enumerable.RexToLixTranslator;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.function.Function0;
import org.apache.calcite.linq4j.function.Function2;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Blocks;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.Types;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.convert.ConverterRule;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.jspecify.annotations.Nullable;

/** Hands a scan's rows to the host's Enumerable runtime. */
final class EnumerableInlayScan extends TableScan implements EnumerableRel {
  static final RelOptRule RULE =
      new ConverterRule(
          ConverterRule.Config.INSTANCE.withConversion(
              HostScan.class,
              Convention.NONE,
              EnumerableConvention.INSTANCE,
              "InlayToEnumerable")) {
        @Override
        public RelNode convert(RelNode scan) {
          return new EnumerableInlayScan((HostScan) scan);
        }
      };

  private final HostScan scan;

  private EnumerableInlayScan(HostScan scan) {
    super(
        scan.getCluster(),
        scan.getTraitSet().replace(EnumerableConvention.INSTANCE),
        List.of(),
        scan.getTable());
    this.scan = scan;
    this.rowType = scan.getRowType();
  }

  /** Only the order of these costs matters: whatever is pushed makes a scan cheaper. */
  @Override
  public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery metadata) {
    ScanWork work = scan.work();
    double cost = table.getRowCount() * (1 + width(getRowType())) / (1 + work.filters().size());
    cost /= work.aggregates().isEmpty() ? 1 : 10.0 * (1 + work.aggregates().size());
    cost /= work.firstRows() == null ? 1 : 10;
    return planner.getCostFactory().makeCost(cost, cost, 0);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return new WorkText(table.getRowType()).explain(scan.work(), super.explainTerms(writer));
  }

  /** The explained terms name columns, and two paths may have the same name. */
  @Override
  public boolean deepEquals(@Nullable Object other) {
    return other instanceof EnumerableInlayScan that && scan.deepEquals(that.scan);
  }

  @Override
  public int deepHashCode() {
    return scan.deepHashCode();
  }

  /** The generated code names only Calcite's classes, so it need not be able to load Inlay's. */
  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    Pruning pruning = HostScan.pruning(scan, scan.work().filters());
    Expression rows =
        Expressions.convert_(
            Expressions.call(
                implementor.stash(new ScanRunner(scan, pruning), Function2.class),
                Types.lookupMethod(Function2.class, "apply", Object.class, Object.class),
                DataContext.ROOT,
                evaluation(pruning.constants(), implementor)),
            Enumerable.class);
    JavaTypeFactory types = implementor.getTypeFactory();
    PhysType arrays = PhysTypeImpl.of(types, getRowType(), JavaRowFormat.ARRAY, false);
    PhysType wanted = PhysTypeImpl.of(types, getRowType(), prefer.preferArray());
    // A lone struct would become a scalar of a synthetic class, which it is not.
    boolean holdsStruct =
        getRowType().getFieldList().stream().anyMatch(field -> field.getType().isStruct());
    PhysType result = holdsStruct ? arrays : wanted;
    return implementor.result(
        result, Blocks.toFunctionBlock(arrays.convertTo(rows, result.getFormat())));
  }

  /** Code for a function that gives the host's values of some constants, as an array. */
  @SuppressWarnings("unchecked") // A class literal cannot say what the function returns.
  private Expression evaluation(List<RexNode> constants, EnumerableRelImplementor implementor) {
    JavaTypeFactory types = implementor.getTypeFactory();
    RexProgram program =
        RexProgram.create(
            types.builder().build(),
            constants,
            null,
            (List<String>) null,
            getCluster().getRexBuilder());
    BlockBuilder block = new BlockBuilder();
    List<Expression> values =
        RexToLixTranslator.translateProjects(
            program,
            types,
            implementor.getConformance(),
            block,
            null,
            null,
            DataContext.ROOT,
            (list, index, storage) -> {
              throw new IllegalStateException("A constant reads no column");
            },
            null);
    block.add(Expressions.return_(null, Expressions.newArrayInit(Object.class, values)));
    return Expressions.lambda(Function0.class, block.toBlock());
  }

  private static int width(RelDataType type) {
    return type.isStruct()
        ? type.getFieldList().stream().mapToInt(field -> width(field.getType())).sum()
        : 1;
  }
}
