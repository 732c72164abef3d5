package dev.inlay.connector.spark;

import static dev.inlay.connector.spark.Frames.metrics;
import static dev.inlay.connector.spark.Frames.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PushdownTest extends LocalSpark {
  private static final String MICRO = "TIMESTAMP_NTZ '1969-12-31 23:59:59.000001'";
  private static final String UUID = "'80000000-0000-0000-0000-00000000000a'";

  private static final List<String> PUSHED =
      List.of(
          "d = 0D",
          "d < 0D",
          "d >= double('-0.0')",
          "d = double('NaN')",
          "d > double('Infinity')",
          "d <> double('NaN')",
          "f = 0.1F",
          "d IN (1.5D, 7D)",
          "b",
          "NOT b",
          "n = 1.5",
          "n > -0.01",
          "s > '\uFFFD'",
          "s LIKE 'a%'",
          "s LIKE '%b'",
          "s NOT LIKE '%é%'",
          "s <=> 'ab'",
          "NOT (s <=> 'ab')",
          "s NOT IN ('ab', NULL)",
          "s IN ('ab', NULL)",
          "s IS NULL OR id IN (1,2,30,40,50,60,70,80,90,100,110)",
          "NOT (s = 'ab' AND d > 0D)",
          "bytes > X'7F'",
          "day < DATE '1582-10-10'",
          "`a.b`.c = 2",
          "u = " + UUID,
          "u < " + UUID,
          "t = " + MICRO,
          "t <> " + MICRO,
          "t > " + MICRO,
          "t <= " + MICRO,
          "t < " + MICRO,
          "NOT (t <=> " + MICRO + ")",
          "t IN (" + MICRO + ", TIMESTAMP_NTZ '9999-01-01')");

  private static final List<String> LEFT =
      List.of(
          "s = 'AB' COLLATE UTF8_LCASE",
          "u = upper(" + UUID + ")",
          "u LIKE '8%'",
          "d IN (0D, double('NaN'))",
          "id % 2 = 0",
          "d > f",
          "`a.b` IS NULL");

  @Test
  void aPredicateKeepsTheRowsForWhichSparkFindsItTrue() throws SQLException {
    copy(
        """
        SELECT id, d::DOUBLE AS d, f::REAL AS f, id > 2 AS b, n::DECIMAL(25,2) AS n, s, s::BLOB AS bytes,
          day::DATE AS day, CASE WHEN id > 1 THEN {'c': id} END AS "a.b",
          (u || '0000000-0000-0000-0000-00000000000a')::UUID AS u,
          ('1969-12-31 23:59:59.00000' || t)::TIMESTAMP(9) AS t
        FROM (VALUES (1, '-0.0', '0.1', '1.5', 'ab', '1582-10-04', '8', '0999'),
          (2, '0.0', 'NaN', '-0.01', '😀', '1582-10-09', '7', '1000'),
          (3, 'NaN', '-0.0', '0', 'AB', '1582-10-10', 'f', '1999'),
          (4, '1.5', '1', '99999999999999999999', 'é', '2024-01-01', '0', '2000'),
          (5, NULL, NULL, NULL, NULL, NULL, NULL, NULL)) v(id, d, f, n, s, day, u, t)
        """,
        "'t.parquet'");
    Dataset<Row> table = reader("nanoseconds", "truncate").load(path("t.parquet"));
    List<String> predicates = Stream.concat(PUSHED.stream(), LEFT.stream()).toList();
    List<Row> verdicts =
        table
            .selectExpr(Stream.concat(predicates.stream(), Stream.of("id")).toArray(String[]::new))
            .collectAsList();

    for (String predicate : predicates) {
      Dataset<Row> filtered = table.where(predicate).select("id");
      assertThat(rows(filtered))
          .as(predicate)
          .isEqualTo(
              verdicts.stream()
                  .filter(row -> Boolean.TRUE.equals(row.get(predicates.indexOf(predicate))))
                  .map(row -> row.get(predicates.size()).toString())
                  .toList());
      assertThat(filtered.queryExecution().executedPlan().toString().contains("Filter "))
          .as("Spark evaluates " + predicate)
          .isEqualTo(LEFT.contains(predicate));
    }
  }

  @Test
  void smallFilesShareATaskAndPrunedOnesGetNone() throws SQLException {
    copy("SELECT range AS id, range // 10 AS k FROM range(200)", "'t' (PARTITION_BY (k))");
    Dataset<Row> table = reader().load(path("t"));

    assertThat(run(table, 200))
        .containsEntry("driver_files_planned", 20L)
        .containsEntry("driver_tasks_planned", 2L)
        .containsEntry("files_read", 20L);
    assertThat(run(table.where("k = 3"), 10))
        .containsEntry("driver_files_planned", 1L)
        .containsEntry("driver_folders_listed", 2L);
    assertThat(run(table.where("id = 35"), 1))
        .containsEntry("driver_files_planned", 1L)
        .containsEntry("driver_row_groups_skipped_by_stats", 19L);
    assertThat(run(table.where("id < 0"), 0)).containsEntry("driver_tasks_planned", 0L);
    assertThat(run(table.limit(15), 15)).containsEntry("driver_files_planned", 2L);

    Statistics left =
        ((SupportsReportStatistics) Frames.scan(table.where("k < 2")).scan()).estimateStatistics();
    assertThat(left.numRows()).hasValue(20);

    Dataset<Row> wanted = spark.range(5).toDF("w").where("w > 2");
    assertThat(
            run(table.join(wanted.hint("broadcast"), table.col("k").equalTo(wanted.col("w"))), 20))
        .containsEntry("driver_files_planned", 2L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1000"})
  void aLargeFileIsSplitByRowGroups(String driverFooters) throws SQLException {
    copy(
        "SELECT range AS id, md5(range::TEXT) AS s FROM range(7000)",
        "'t.parquet' (ROW_GROUP_SIZE 1000)");
    spark.conf().set("spark.sql.files.openCostInBytes", 1);
    spark
        .conf()
        .set(
            "spark.sql.files.maxPartitionBytes",
            Long.toString(lake.resolve("t.parquet").toFile().length() / 3 + 1));
    Dataset<Row> frame =
        reader("driver_footers", driverFooters).load(path("t.parquet")).where("id >= 1500");

    assertThat(rows(frame)).isEqualTo(Driver.run(lake, "SELECT * FROM t WHERE id >= 1500"));
    assertThat(metrics(frame))
        .containsEntry("driver_tasks_planned", 3L)
        .containsEntry("row_groups_read", 6L);
  }

  @Test
  void tasksAskBloomFiltersAndSidecars() throws SQLException {
    copy(
        "SELECT md5(range::TEXT) AS s, md5((-range)::TEXT) AS t FROM range(40000)",
        "'t' (ROW_GROUP_SIZE 10000, BLOOM (s))");
    Driver.run(lake + ";index_dir=" + path("_indexes"), "CREATE INDEX ON t (t)");
    Dataset<Row> table = reader("index_dir", path("_indexes")).load(path("t"));

    assertThat(run(table.where("s = md5('25000')"), 1))
        .containsEntry("row_groups_skipped_by_bloom", 3L)
        .containsEntry("row_groups_read", 1L);
    assertThat(run(table.where("t = md5('-25000')"), 1))
        .containsEntry("index_hits", 1L)
        .containsEntry("row_groups_read", 1L);
  }

  @Test
  void killingATaskCancelsItsScan() throws Exception {
    copy("SELECT * FROM range(20000)", "'t.parquet'");
    BatchScanExec scan = Frames.scan(reader().load(path("t.parquet")));
    TaskContext task = TaskContext$.MODULE$.empty();
    TaskContext$.MODULE$.setTaskContext(task);
    try (PartitionReader<ColumnarBatch> reader =
        scan.readerFactory().createColumnarReader(scan.inputPartitions().head())) {
      assertThat(reader.next()).isTrue();
      task.markInterrupted("killed");
      assertThatThrownBy(reader::next).hasMessageContaining("cancelled");
    } finally {
      TaskContext$.MODULE$.unset();
    }
  }

  private static Map<String, Long> run(Dataset<Row> frame, int rows) {
    assertThat(rows(frame)).hasSize(rows);
    return metrics(frame);
  }
}
