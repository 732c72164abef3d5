package dev.inlay.connector.spark;

import dev.inlay.connector.spark.column.SparkTypes;
import dev.inlay.connector.spark.plan.Tables;
import dev.inlay.connector.spark.request.ReadOptions;
import dev.inlay.connector.spark.task.Metrics;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.catalog.LakeTable;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** What {@code spark.read.format("inlay")} finds. */
public final class InlaySource implements TableProvider, DataSourceRegister {
  /** Spark asks for the schema and then for the table, which need only one survey of the files. */
  private final AtomicReference<@Nullable Opened> inferred = new AtomicReference<>();

  private record Opened(CaseInsensitiveStringMap options, InlayTable table) {}

  @Override
  public String shortName() {
    return "inlay";
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    InlayTable table = open(options);
    inferred.set(new Opened(options, table));
    return table.schema();
  }

  @Override
  public Table getTable(
      StructType schema, Transform[] partitioning, Map<String, String> properties) {
    CaseInsensitiveStringMap options = new CaseInsensitiveStringMap(properties);
    Opened last = inferred.getAndSet(null);
    return last != null && last.options().equals(options) ? last.table() : open(options);
  }

  private static InlayTable open(CaseInsensitiveStringMap given) {
    SparkSession spark = SparkSession.active();
    SQLConf settings = spark.sessionState().conf();
    ReadOptions options =
        new ReadOptions(
            withoutCatalogProperties(given),
            settings.sessionLocalTimeZone(),
            spark.sessionState()::newHadoopConf);
    SparkTypes types = new SparkTypes(options.nanoseconds(), settings.isTimeTypeEnabled());
    QueryContext context = options.newContext(Runtime.getRuntime().availableProcessors());
    LakeTable table = Tables.open(options, context);
    Metrics.logWarnings(context);
    return new InlayTable(spark, table, options, types);
  }

  /** CREATE TABLE adds the owner and the like, and repeats the user's own options with a prefix. */
  private static Map<String, String> withoutCatalogProperties(Map<String, String> given) {
    if (!given.containsKey(TableCatalog.PROP_OWNER)
        || !given.containsKey(TableCatalog.PROP_PROVIDER)) {
      return given;
    }
    Map<String, String> options = new HashMap<>(given);
    options
        .keySet()
        .removeIf(
            key -> !key.equals("path") && !given.containsKey(TableCatalog.OPTION_PREFIX + key));
    return options;
  }
}
