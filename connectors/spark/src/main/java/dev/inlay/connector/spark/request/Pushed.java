package dev.inlay.connector.spark.request;

import static java.util.Objects.requireNonNull;

import dev.inlay.connector.spark.column.SparkTypes;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.type.Field;
import java.util.List;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What Spark has pushed into a scan. Expressions hold code, so each process makes its own of this.
 *
 * @param table all of its columns, the hidden ones too
 * @param predicates those that a {@link RequestBuilder} takes
 * @param days null without a period
 */
public record Pushed(
    List<Field> table,
    SparkTypes types,
    List<ScanColumn> outputs,
    List<Predicate> predicates,
    @Nullable Days days,
    long limit) {

  public org.apache.spark.sql.types.StructType schema() {
    return types.of(
        outputs.stream().map(column -> new Field(column.name(), column.type())).toList());
  }

  /**
   * Tasks apply the period too, since a file from before its table was partitioned by date may lie
   * partly in it.
   */
  public ScanRequest request(ReadOptions options) {
    RequestBuilder builder = new RequestBuilder(table, types);
    for (Predicate predicate : predicates) {
      if (!builder.add(predicate)) {
        throw new InlayException(ErrorCode.INTERNAL, "The scan cannot apply " + predicate);
      }
    }
    if (days != null) {
      builder.add(requireNonNull(options.period()), days.keys(), days.today());
    }
    return builder.build(outputs, limit);
  }
}
