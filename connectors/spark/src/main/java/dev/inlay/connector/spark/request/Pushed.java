package dev.inlay.connector.spark.request;

import dev.inlay.connector.spark.column.SparkTypes;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.type.Field;
import java.util.List;
import org.apache.spark.sql.connector.expressions.filter.Predicate;

/**
 * What Spark has pushed into a scan. Expressions hold code, so each process makes its own of this.
 *
 * @param table all of its columns, the hidden ones too
 * @param predicates those that a {@link RequestBuilder} takes
 */
public record Pushed(
    List<Field> table,
    SparkTypes types,
    List<ScanColumn> outputs,
    List<Predicate> predicates,
    long limit) {

  public org.apache.spark.sql.types.StructType schema() {
    return types.of(
        outputs.stream().map(column -> new Field(column.name(), column.type())).toList());
  }

  /** A builder that has the predicates. */
  public RequestBuilder builder() {
    RequestBuilder builder = new RequestBuilder(table, types);
    for (Predicate predicate : predicates) {
      if (!builder.add(predicate)) {
        throw new InlayException(ErrorCode.INTERNAL, "The scan cannot apply " + predicate);
      }
    }
    return builder;
  }
}
