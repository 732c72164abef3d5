package dev.inlay.connector.iceberg.write;

import static org.apache.iceberg.expressions.Expressions.alwaysTrue;
import static org.apache.iceberg.expressions.Expressions.equal;
import static org.apache.iceberg.expressions.Expressions.greaterThan;
import static org.apache.iceberg.expressions.Expressions.isNaN;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Table;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

/** What manifests say of the files that COPY writes. */
class FileMetricsTest extends InWarehouse {
  @Test
  void agreeWithWhatIcebergFindsInTheFooter() throws Exception {
    warehouse.copy(EVERY_TYPE, "t", "ROW_GROUP_SIZE 1");
    Table table = warehouse.load("t");
    DataFile file = warehouse.plan("t", alwaysTrue()).get(0);
    Metrics theirs =
        ParquetUtil.fileMetrics(
            table.io().newInputFile(file.location()), MetricsConfig.getDefault());

    assertThat(file.recordCount()).isEqualTo(2);
    assertThat(file.fileSizeInBytes()).isEqualTo(Files.size(Path.of(file.location())));
    assertThat(file.splitOffsets()).hasSize(2).startsWith(4L);
    assertThat(file.columnSizes()).isEqualTo(theirs.columnSizes());
    assertThat(file.valueCounts()).isEqualTo(theirs.valueCounts());
    assertThat(file.nullValueCounts()).isEqualTo(theirs.nullValueCounts());
    assertThat(file.lowerBounds()).hasSize(19).isEqualTo(theirs.lowerBounds());
    assertThat(file.upperBounds()).isEqualTo(theirs.upperBounds());
  }

  @Test
  void spanTheRowGroupsAndPrune() throws Exception {
    warehouse.copy("SELECT unnest([5, 9, NULL, NULL, -3, 7]) AS v", "t", "ROW_GROUP_SIZE 2");
    assertThat(bounds("t")).containsExactly(-3, 9);

    warehouse.copy("SELECT 10 AS v", "t", "APPEND");
    assertThat(warehouse.plan("t", greaterThan("v", 9))).hasSize(1);
  }

  @Test
  void oneRowGroupWithNanLeavesNoBounds() throws Exception {
    warehouse.copy(
        "SELECT CAST(unnest(['1', '2', '50', 'NaN']) AS DOUBLE) AS v", "t", "ROW_GROUP_SIZE 2");

    assertThat(bounds("t")).isEmpty();
    assertThat(warehouse.plan("t", isNaN("v")).get(0).nanValueCounts()).containsEntry(1, 1L);
    assertThat(warehouse.read("t", equal("v", 50.0))).hasSize(1);
  }

  @Test
  void boundsHoldBothZeros() throws Exception {
    warehouse.copy("SELECT CAST(unnest(['0.0', '-0.0']) AS DOUBLE) AS v", "t", "ROW_GROUP_SIZE 1");

    assertThat(bounds("t")).containsExactly(-0.0, 0.0);
    assertThat(warehouse.plan("t", isNaN("v"))).isEmpty();
  }

  @Test
  void longValuesAreCutAndRoundedUp() throws Exception {
    warehouse.copy("SELECT repeat('é', 2000) AS v", "text");
    warehouse.copy("SELECT repeat(chr(1114111), 20) AS v", "last");
    warehouse.copy("SELECT repeat(chr(55295), 20) AS v", "gap");

    assertThat(bounds("text"))
        .map(Object::toString)
        .containsExactly("é".repeat(16), "é".repeat(15) + "ê");
    assertThat(bounds("last")).isEmpty();
    assertThat(bounds("gap").get(1).toString()).endsWith(Character.toString(0xE000));
  }

  @Test
  void uuidsThatLibrariesOrderDifferentlyHaveNoBounds() throws Exception {
    String rest = "-0000-0000-0000-000000000000";
    warehouse.copy(
        "SELECT CAST(unnest(['10000000', 'f0000000']) || '" + rest + "' AS UUID) AS v", "t");

    assertThat(bounds("t")).isEmpty();
    assertThat(warehouse.plan("t", equal("v", UUID.fromString("10000000" + rest)))).hasSize(1);
  }

  @Test
  void theTableMayAskForLess() throws Exception {
    warehouse.copy("SELECT 1 AS v WHERE false", "t");
    warehouse
        .load("t")
        .updateProperties()
        .set("write.metadata.metrics.column.v", "counts")
        .commit();
    warehouse.copy("SELECT 1 AS v", "t", "APPEND");

    assertThat(bounds("t")).isEmpty();
    assertThat(warehouse.plan("t", alwaysTrue()).get(0).nullValueCounts()).containsEntry(1, 0L);
  }

  /** The lower and the upper bound of the column v in a table's only file, if it has them. */
  private List<Object> bounds(String table) throws IOException {
    Types.NestedField field = warehouse.load(table).schema().findField("v");
    DataFile file = warehouse.plan(table, alwaysTrue()).get(0);
    return Stream.of(file.lowerBounds(), file.upperBounds())
        .filter(bounds -> bounds != null && bounds.containsKey(field.fieldId()))
        .map(
            bounds -> Conversions.<Object>fromByteBuffer(field.type(), bounds.get(field.fieldId())))
        .toList();
  }
}
