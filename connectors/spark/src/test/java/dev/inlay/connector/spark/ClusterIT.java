package dev.inlay.connector.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built jar, on two executors. */
@Tag("slow")
class ClusterIT {
  private static final String ONE_PARTITION = "SELECT id FROM orders WHERE region = 2 ORDER BY id";
  private static final String LOOKUP = "SELECT id, price FROM orders WHERE code = md5('41234')";
  private static final List<String> QUERIES =
      List.of(
          "SELECT region, count(*), sum(price), min(code), max(s.n) FROM orders GROUP BY 1 ORDER BY 1",
          "SELECT name, count(*) FROM orders JOIN regions USING (region) WHERE code LIKE 'a%' GROUP BY 1 ORDER BY 1",
          "SELECT partition_date, sum(n) FROM logs GROUP BY 1 ORDER BY 1",
          LOOKUP,
          ONE_PARTITION);

  @Test
  void answersEqualTheDriversAndOnlySurvivingFilesBecomeTasks(
      @TempDir Path lake, @TempDir Path home) throws Exception {
    String orders =
        "COPY (SELECT range AS id, (range / 7.0)::DECIMAL(12,2) AS price, md5(range::TEXT) AS code, {'n': range, 't': 'x'} AS s,"
            + " range %% 4 AS region FROM range(%s)) TO 'orders' (PARTITION_BY (region), %s)";
    Driver.run(
        lake,
        orders.formatted("0, 30000", "COMPRESSION snappy"),
        orders.formatted("30000, 60000", "COMPRESSION zstd, APPEND"),
        "CREATE INDEX ON orders (code)",
        "COPY (SELECT range AS n, DATE '2024-03-01' + (range % 3)::INT AS partition_date FROM range(100)) TO 'logs' (DATE_FOLDERS partition_date)");

    Files.writeString(lake.resolve("regions.csv"), "region,name\n0,north\n1,south\n2,east\n");

    List<String> arguments = Stream.concat(Stream.of(lake.toString()), QUERIES.stream()).toList();
    List<String> output =
        Cluster.submit(
            home,
            List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"),
            Application.class,
            arguments);

    assertThat(output).hasSize(2 * QUERIES.size() + 1).endsWith("executors=2");
    for (int i = 0; i < QUERIES.size(); i++) {
      assertThat(output.get(2 * i))
          .isNotEqualTo("[]")
          .isEqualTo(Driver.run(lake, QUERIES.get(i)).toString());
    }
    assertThat(output.get(1)).startsWith("tasks=8 ");
    assertThat(output.get(2 * QUERIES.indexOf(ONE_PARTITION) + 1))
        .startsWith("tasks=2 ")
        .contains("driver_files_planned=2,", "driver_folders_listed=2,");
    assertThat(output.get(2 * QUERIES.indexOf(LOOKUP) + 1))
        .contains("index_hits=1,", "row_groups_read=1,");
  }

  /** Takes a lake and queries. For each it prints the rows, and then what its first scan did. */
  public static final class Application {
    private Application() {}

    public static void main(String[] arguments) {
      SparkSession spark = SparkSession.builder().getOrCreate();
      spark.conf().set("spark.sql.files.maxPartitionBytes", 1); // A task for each file.
      for (String table : List.of("orders", "regions", "logs")) {
        spark
            .read()
            .format("inlay")
            .option("table", table)
            .load(arguments[0])
            .createOrReplaceTempView(table);
      }
      for (String sql : List.of(arguments).subList(1, arguments.length)) {
        Dataset<Row> frame = spark.sql(sql);
        System.out.println(Frames.rows(frame));
        System.out.println(
            "tasks="
                + Frames.scan(frame).inputRDD().getNumPartitions()
                + " "
                + Frames.metrics(frame));
      }
      System.out.println(
          "executors=" + (spark.sparkContext().statusTracker().getExecutorInfos().length - 1));
      spark.stop();
    }
  }
}
