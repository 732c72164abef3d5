package dev.inlay.connector.spark;

import dev.inlay.connector.spark.column.SparkTypes;
import dev.inlay.connector.spark.request.ReadOptions;
import dev.inlay.lake.catalog.LakeTable;
import dev.inlay.lake.scan.TableSource;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.connector.catalog.SupportsMetadataColumns;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** A table, with the schema that it had when it was loaded. Each query lists its files. */
record InlayTable(SparkSession spark, LakeTable table, ReadOptions options, SparkTypes types)
    implements SupportsRead, SupportsMetadataColumns {

  private record Hidden(String name, DataType dataType) implements MetadataColumn {}

  /** Spark shows it in plans. It holds no secret. */
  @Override
  public String name() {
    return table.name().toString();
  }

  @Override
  @SuppressWarnings("deprecation") // Spark derives columns() from it.
  public StructType schema() {
    return types.of(table.columns());
  }

  @Override
  public MetadataColumn[] metadataColumns() {
    return source().hiddenColumns().stream()
        .map(column -> new Hidden(column.name(), types.of(column.type())))
        .toArray(MetadataColumn[]::new);
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap asLoaded) {
    return new InlayScanBuilder(this);
  }

  TableSource source() {
    return (TableSource) table.source();
  }

  @Override
  public String toString() {
    return name();
  }
}
