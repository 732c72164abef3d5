package dev.inlay.connector.spark;

import dev.inlay.connector.spark.plan.Estimate;
import dev.inlay.connector.spark.plan.Packing;
import dev.inlay.connector.spark.plan.Pruner;
import dev.inlay.connector.spark.plan.Survivor;
import dev.inlay.connector.spark.request.Pushed;
import dev.inlay.connector.spark.request.ReadOptions;
import dev.inlay.connector.spark.request.RequestBuilder;
import dev.inlay.connector.spark.task.FilePartition;
import dev.inlay.connector.spark.task.Job;
import dev.inlay.connector.spark.task.Metrics;
import dev.inlay.connector.spark.task.Parcels;
import dev.inlay.connector.spark.task.ReaderFactory;
import dev.inlay.connector.spark.task.Remedies;
import dev.inlay.connector.spark.task.TaskFiles;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.period.Period;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.commit.Snapshot;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.managed.ManagedLayout;
import dev.inlay.lake.scan.TableSource;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeV2Filtering;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * One scan on the driver. It lists and prunes once, when Spark first asks for sizes or for tasks.
 */
final class InlayScan implements Batch, SupportsReportStatistics, SupportsRuntimeV2Filtering {
  private final InlayTable table;
  private final ReadOptions options;
  private final Pushed pushed;

  private final QueryContext context;
  private @Nullable List<Survivor> survivors;
  private @Nullable Estimate estimate;
  private int tasks;

  InlayScan(InlayTable table, Pushed pushed) {
    this.table = table;
    this.options = table.options();
    this.pushed = pushed;

    this.context = options.newContext(1);
  }

  @Override
  public StructType readSchema() {
    return pushed.schema();
  }

  @Override
  public String description() {
    Period period = options.period();
    return "Inlay ReadSchema: "
        + readSchema().catalogString()
        + ", PushedFilters: "
        + pushed.predicates()
        + (period == null ? "" : ", Period: " + period.from() + " to " + period.to())
        + (pushed.limit() == ScanRequest.NO_LIMIT ? "" : ", PushedLimit: " + pushed.limit());
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  @Override
  public synchronized Statistics estimateStatistics() {
    if (estimate == null) {
      estimate = Estimate.of(survivors(), pushed, context);
    }
    return estimate;
  }

  /**
   * The partition keys that are read. Under a limit, to drop files would change which rows are
   * first.
   */
  @Override
  public NamedReference[] filterAttributes() {
    List<String> keys = partitionColumns();
    return pushed.outputs().stream()
        .filter(column -> options.pushdown() && pushed.limit() == ScanRequest.NO_LIMIT)
        .filter(column -> keys.contains(pushed.table().get(column.path().get(0)).name()))
        .map(column -> Expressions.column("`" + column.name().replace("`", "``") + "`"))
        .toArray(NamedReference[]::new);
  }

  /** Drops the partitions that a join has no keys for. The join checks each row anyway. */
  @Override
  public synchronized void filter(Predicate[] ofJoins) {
    RequestBuilder request = new RequestBuilder(pushed.table(), pushed.types());
    Stream.of(ofJoins).forEach(request::add);
    survivors = pruner(request.build(List.of(), ScanRequest.NO_LIMIT)).byKeys(survivors());
  }

  @Override
  public synchronized InputPartition[] planInputPartitions() {
    Parcels parcels = new Parcels(options);
    List<List<DataFile>> packed = packing().tasks(survivors());
    tasks = packed.size();
    return packed.stream()
        .map(files -> new FilePartition(parcels.pack(new TaskFiles(files))))
        .toArray(InputPartition[]::new);
  }

  @Override
  public synchronized PartitionReaderFactory createReaderFactory() {
    survivors(); // The listing settles the versions.
    TableSource source = table.source();
    Job job =
        new Job(
            source.name(),
            source.columns(),
            source.layout().partitionKeys(),
            pushed,
            Snapshot.of(context).marks());
    return new ReaderFactory(options, new Parcels(options).pack(job));
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return Metrics.supported();
  }

  @Override
  public synchronized CustomTaskMetric[] reportDriverMetrics() {
    return Metrics.ofDriver(context.counters(), survivors().size(), tasks);
  }

  private List<Survivor> survivors() {
    if (survivors == null) {
      try {
        survivors = pruner(pushed.request(options)).survivors(packing().openBytes());
      } catch (InlayException e) {
        throw Remedies.forSpark(e);
      }
      Metrics.logWarnings(context);
    }
    return survivors;
  }

  private List<String> partitionColumns() {
    ManagedLayout managed = table.table().managed();
    return managed == null
        ? table.source().layout().partitionKeys().stream().map(Field::name).toList()
        : ManagedLayout.snapshot(managed.table(), managed.version(), context).partitionColumns();
  }

  private Pruner pruner(ScanRequest request) {
    return new Pruner(table.source(), request, options.driverFooters(), context);
  }

  private Packing packing() {
    SQLConf settings = table.spark().sessionState().conf();
    int minTasks =
        settings.filesMinPartitionNum().isDefined()
            ? (Integer) settings.filesMinPartitionNum().get()
            : table.spark().sparkContext().defaultParallelism();
    return new Packing(
        settings.filesMaxPartitionBytes(), settings.filesOpenCostInBytes(), minTasks);
  }
}
