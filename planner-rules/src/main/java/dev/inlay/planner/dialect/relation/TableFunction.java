package dev.inlay.planner.dialect.relation;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.generator.Unnest;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import dev.inlay.planner.rel.Generate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A function in FROM. Its operand is a query that selects the arguments. */
public final class TableFunction extends QueryOperator {
  private final Generate.Kind function;
  private final boolean numbered;

  private TableFunction(Generate.Kind function, boolean numbered) {
    super(function.name().toLowerCase(Locale.ROOT));
    this.function = function;
    this.numbered = numbered;
  }

  /** A call as it was written, whose operands are still the arguments themselves. */
  public static SqlNode written(
      SqlParserPos position, String name, List<SqlNode> arguments, boolean withOrdinality) {
    Generate.Kind function = Generate.Kind.valueOf(name.toUpperCase(Locale.ROOT));
    return new TableFunction(function, withOrdinality).of(position, arguments);
  }

  @Override
  List<Field> columns(List<List<Field>> operands) {
    List<DataType> arguments = operands.get(0).stream().map(Field::type).toList();
    List<Field> columns = new ArrayList<>();
    if (function == Generate.Kind.UNNEST) {
      for (DataType argument : arguments) {
        columns.addAll(
            argument instanceof MapType map
                ? map.entry().fields()
                : List.of(new Field(getName(), Unnest.elementOf(argument))));
      }
    } else {
      columns.add(new Field(getName(), seriesTypes(arguments).get(0)));
    }
    if (numbered) {
      columns.add(new Field("ordinality", SimpleType.BIGINT));
    }
    return columns;
  }

  @Override
  public RelNode convert(List<RelNode> operands) {
    RelNode input = operands.get(0);
    List<RexNode> arguments = Projections.firstColumns(input, input.getRowType().getFieldCount());
    if (function != Generate.Kind.UNNEST) {
      completeSeries(input, arguments);
    }
    return new Generate(
        Projections.project(input, arguments),
        new Generate.Call(function, arguments.size(), /* outer= */ false, numbered));
  }

  /** Makes the arguments a start, a stop and a step of the types that the engine takes. */
  private void completeSeries(RelNode input, List<RexNode> arguments) {
    List<DataType> types = seriesTypes(columnsOf(input).stream().map(Field::type).toList());
    if (arguments.size() == 1) {
      arguments.add(0, Projections.constant(input, 0L, SimpleType.BIGINT));
    }
    if (arguments.size() == 2) {
      arguments.add(Projections.constant(input, 1L, SimpleType.BIGINT));
    }
    for (int i = 0; i < types.size(); i++) {
      arguments.set(i, Projections.cast(input, arguments.get(i), types.get(i)));
    }
  }

  private List<DataType> seriesTypes(List<DataType> given) {
    if (given.size() <= 3 && given.stream().allMatch(TableFunction::isWhole)) {
      return Collections.nCopies(3, SimpleType.BIGINT);
    }
    if (given.size() == 3 && isPoint(given.get(0)) && isPoint(given.get(1))) {
      boolean zoned =
          given.stream().anyMatch(type -> type instanceof TimestampType at && at.zoned());
      DataType point = zoned ? TimestampType.MICROS_ZONED : TimestampType.MICROS;
      DataType step = given.get(2);
      if (Types.isInterval(step) || step == SimpleType.NULL) {
        return List.of(point, point, step == SimpleType.NULL ? SimpleType.INTERVAL_TIME : step);
      }
    }
    throw new InlayException(
        ErrorCode.TYPE_MISMATCH,
        "Cannot apply "
            + getName()
            + given.stream().map(DataType::toString).collect(Collectors.joining(", ", " to (", ")"))
            + ". It takes one to three integers, or two timestamps and an interval");
  }

  private static boolean isWhole(DataType type) {
    return type == SimpleType.NULL || (Types.isExactNumber(type) && Types.scale(type) == 0);
  }

  private static boolean isPoint(DataType type) {
    return Types.isDateOrTimestamp(type) || type == SimpleType.VARCHAR || type == SimpleType.NULL;
  }
}
