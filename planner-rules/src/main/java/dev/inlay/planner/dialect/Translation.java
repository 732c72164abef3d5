package dev.inlay.planner.dialect;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.type.Field;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.syntax.Statement;
import dev.inlay.planner.rel.RelTypes;
import dev.inlay.planner.rel.SourceTable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SqlNameMatchers;

/**
 * A query as relational operators, before any rule has run.
 *
 * @param columns the labels and types of the result
 * @param tables each table that the query mentions
 * @param typedByValues whether the value of a parameter decided a type, as in {@code round(x, ?)},
 *     or a table
 */
public record Translation(
    RelNode root, List<Field> columns, List<SourceTable> tables, boolean typedByValues) {
  /**
   * The environment's values only help to find types, paths and versions. None enters an
   * expression.
   *
   * @param timed the same environment under the limit on planning. It is first asked for once the
   *     tables are found, since waiting for storage is not planning
   */
  public static Translation of(
      Statement statement,
      Catalog catalog,
      Environment environment,
      Supplier<Environment> timed,
      RelOptCluster cluster) {
    Cancellation cancellation = environment.expressions().cancellation();
    QueryRewriter rewriter = new QueryRewriter(catalog, environment);
    try {
      return of(statement, rewriter, timed, cluster);
    } catch (InlayException e) {
      cancellation.check();
      if (e.code() == ErrorCode.LIMIT_EXCEEDED) {
        throw e;
      }
      // The error's line and column may be those of any view, so each is tried alone, inner first.
      Set<String> tried = new HashSet<>();
      for (int i = rewriter.resolver().views().size() - 1; i >= 0; i--) {
        View view = rewriter.resolver().views().get(i);
        try {
          if (tried.add(view.name())) {
            of(view.parse(), new QueryRewriter(view.scope(), environment), timed, cluster);
          }
        } catch (InlayException own) {
          throw view.blame(own);
        }
      }
      throw e;
    }
  }

  private static Translation of(
      Statement statement,
      QueryRewriter rewriter,
      Supplier<Environment> timed,
      RelOptCluster cluster) {
    SqlNode query = rewriter.query(statement.query());
    Reader reader = new Reader(rewriter.resolver().schema());
    Validator validator = new Validator(reader, timed.get());
    try {
      SqlNode valid = validator.validate(query);
      return new Translation(
          new Converter(validator, reader, cluster).convert(valid),
          RelTypes.fields(validator.getValidatedNodeType(valid)),
          rewriter.resolver().tables(),
          validator.isTypedByValues() || rewriter.resolver().readValues());
    } catch (CalciteContextException e) {
      throw Errors.of(ErrorCode.INVALID_QUERY, e);
    }
  }

  /** Matches names exactly, because they reach Calcite already resolved. */
  private static final class Reader extends CalciteCatalogReader {
    Reader(CalciteSchema schema) {
      super(
          schema,
          SqlNameMatchers.withCaseSensitive(true),
          List.of(List.of()),
          RelTypes.FACTORY,
          null);
    }
  }
}
