package dev.inlay.connector.spark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Times lookups and a scan on two executors, against Spark's own Parquet source. See docs/spark.md.
 */
public final class Benchmark {
  private static final int WARM_UPS = 3;

  private Benchmark() {}

  /** Takes the race's lake, a scratch folder that keeps the index, and the number of rounds. */
  public static void main(String[] arguments) throws Exception {
    Path lake = Path.of(arguments[0]);
    Path scratch = Files.createDirectories(Path.of(arguments[1]));
    Path indexes = scratch.resolve("indexes");
    int count = WARM_UPS + Integer.parseInt(arguments[2]);
    List<String> passed = new ArrayList<>(List.of(lake.toString(), indexes.toString()));
    passed.addAll(
        Driver.run(
            lake + ";index_dir=" + indexes,
            "CREATE INDEX IF NOT EXISTS ON logs_raw (transaction_hash)",
            "SELECT DISTINCT transaction_hash FROM logs_raw WHERE transaction_hash LIKE '%abc' ORDER BY 1 LIMIT "
                + count));
    Cluster.submit(
            Files.createTempDirectory(scratch, "cluster"), List.of(), Application.class, passed)
        .forEach(System.out::println);
  }

  /** Takes the lake, the folder of indexes, and a hash to look up in each round. */
  public static final class Application {
    private Application() {}

    public static void main(String[] arguments) {
      SparkSession spark = SparkSession.builder().getOrCreate();
      for (String table : List.of("logs_bloom", "logs_raw")) {
        String file = arguments[0] + "/" + table + ".parquet";
        spark
            .read()
            .format("inlay")
            .option("index_dir", arguments[1])
            .load(file)
            .createOrReplaceTempView("inlay_" + table);
        spark.read().parquet(file).createOrReplaceTempView("spark_" + table);
      }
      List<String> hashes = List.of(arguments).subList(2, arguments.length);
      String lookup =
          "SELECT block_number, log_index, address FROM {source}_%s WHERE transaction_hash = '{hash}'";
      System.out.println("| Query | Inlay, ms | Spark's Parquet source, ms |\n|---|--:|--:|");
      race(spark, "Bloom lookup", lookup.formatted("logs_bloom"), hashes);
      race(spark, "Indexed lookup", lookup.formatted("logs_raw"), hashes);
      race(
          spark,
          "Scan",
          "SELECT count(*), sum(block_number), max(log_index), max(address) FROM {source}_logs_raw",
          hashes);
      spark.stop();
    }

    /** The sources take turns, and their rows must agree. */
    private static void race(SparkSession spark, String name, String query, List<String> hashes) {
      List<Long> ours = new ArrayList<>();
      List<Long> theirs = new ArrayList<>();
      for (String hash : hashes) {
        String sql = query.replace("{hash}", hash);
        List<String> rows = time(spark, sql.replace("{source}", "inlay"), ours);
        if (rows.isEmpty() || !rows.equals(time(spark, sql.replace("{source}", "spark"), theirs))) {
          throw new IllegalStateException("The sources disagree, or found nothing: " + sql);
        }
      }
      System.out.println("| " + name + " | " + median(ours) + " | " + median(theirs) + " |");
    }

    private static List<String> time(SparkSession spark, String sql, List<Long> millis) {
      long start = System.nanoTime();
      Dataset<Row> frame = spark.sql(sql);
      List<String> rows = Frames.rows(frame);
      millis.add(Duration.ofNanos(System.nanoTime() - start).toMillis());
      return rows.stream().sorted().toList();
    }

    private static long median(List<Long> millis) {
      List<Long> measured = millis.stream().skip(WARM_UPS).sorted().toList();
      return measured.get(measured.size() / 2);
    }
  }
}
