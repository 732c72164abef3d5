package dev.inlay.connector.spark;

import static java.util.Objects.requireNonNull;

import dev.inlay.connector.spark.column.SparkTypes;
import dev.inlay.connector.spark.request.Days;
import dev.inlay.connector.spark.request.Pushed;
import dev.inlay.connector.spark.request.ReadOptions;
import dev.inlay.connector.spark.request.RequestBuilder;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.type.Field;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Takes the columns, predicates and limit that Spark offers. */
final class InlayScanBuilder
    implements SupportsPushDownRequiredColumns, SupportsPushDownV2Filters, SupportsPushDownLimit {
  private final InlayTable table;
  private final List<Field> columns;
  private final List<Predicate> predicates = new ArrayList<>();
  private StructType required;
  private long limit = ScanRequest.NO_LIMIT;

  InlayScanBuilder(InlayTable table) {
    this.table = table;
    this.columns = table.source().allColumns();
    this.required = table.schema();
  }

  @Override
  public void pruneColumns(StructType pruned) {
    required = pruned;
  }

  /** Returns those that Spark must still evaluate. */
  @Override
  public Predicate[] pushPredicates(Predicate[] offered) {
    RequestBuilder trial = new RequestBuilder(columns, table.types());
    List<Predicate> left = new ArrayList<>();
    for (Predicate predicate : offered) {
      (table.options().pushdown() && trial.add(predicate) ? predicates : left).add(predicate);
    }
    return left.toArray(Predicate[]::new);
  }

  @Override
  public Predicate[] pushedPredicates() {
    return predicates.toArray(Predicate[]::new);
  }

  /** Each task stops there, and Spark keeps its own limit over them all. */
  @Override
  public boolean pushLimit(int rows) {
    limit = table.options().pushdown() ? rows : limit;
    return table.options().pushdown();
  }

  @Override
  public Scan build() {
    List<String> names = SparkTypes.names(columns);
    List<ScanColumn> outputs = new ArrayList<>();
    for (StructField field : required.fields()) {
      int position = names.indexOf(field.name());
      outputs.add(
          new ScanColumn(
              List.of(position),
              field.name(),
              SparkTypes.cut(columns.get(position).type(), field.dataType())));
    }
    ReadOptions options = table.options();
    Days days =
        options.period() == null
            ? null
            : new Days(requireNonNull(table.table().dateKeys()), options.today());
    return new InlayScan(
        table, new Pushed(columns, table.types(), outputs, List.copyOf(predicates), days, limit));
  }
}
