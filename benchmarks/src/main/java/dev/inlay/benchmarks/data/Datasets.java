package dev.inlay.benchmarks.data;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/**
 * The lakes to measure on, each written at first use. The large ones are kept between runs and
 * never changed. What is quickly derived from them goes to a temporary folder.
 */
public final class Datasets implements AutoCloseable {
  /** The serial numbers of parcels lie below this. */
  public static final long SERIALS = 1_000_000_000;

  private interface Writer {
    void write(Path folder) throws IOException, SQLException;
  }

  private final Path home;
  private final double scale;
  private final PrintWriter progress;
  private final Path scratch;

  public Datasets(Path home, double scale, PrintWriter progress) throws IOException {
    this.home = home;
    this.scale = scale;
    this.progress = progress;
    this.scratch = Files.createTempDirectory("inlay-benchmark");
  }

  /** Orders, logs and deliveries. */
  public Path lake() throws IOException, SQLException {
    String macro = "CREATE MACRO scaled(n) AS CAST(n * " + scale + " AS BIGINT);\n";
    return written(
        home.resolve("lake"),
        folder ->
            DuckDb.run(
                macro
                    + Resources.sql("lake")
                        .replace("{folder}", folder.toString().replace("'", "''"))));
  }

  /**
   * The orders as CSV, and the deliveries as a JSONL file for each day: in the order of their
   * times, and as {@code deliveries_sorted} by user.
   */
  public Path text() throws IOException, SQLException {
    Path lake = lake();
    return written(
        home.resolve("text"),
        folder -> {
          DuckDb.run(
              "COPY (FROM %s) TO %s (FORMAT csv, PARTITION_BY (order_year, order_month))"
                  .formatted(
                      DuckDb.source(lake.resolve("orders")),
                      DuckDb.literal(folder.resolve("orders"))));
          for (Path day : Folders.parquetFiles(lake.resolve("deliveries"))) {
            copyDay(day, "sent_at", folder.resolve("deliveries"));
            copyDay(day, "user_id", folder.resolve("deliveries_sorted"));
          }
        });
  }

  private static void copyDay(Path day, String order, Path table) throws IOException, SQLException {
    Path partition = table.resolve(day.getName(day.getNameCount() - 2));
    String name = day.getFileName().toString().replace(".parquet", ".jsonl");
    DuckDb.run(
        "COPY (FROM read_parquet(%s, hive_partitioning = false) ORDER BY %s) TO %s (FORMAT json)"
            .formatted(
                DuckDb.literal(day),
                order,
                DuckDb.literal(Files.createDirectories(partition).resolve(name))));
  }

  public Path tpch() throws IOException, SQLException {
    return written(home.resolve("tpch"), folder -> Tpch.write(folder, scale));
  }

  /** The rows of the small files as one file: in the order of their ids, and sorted by product. */
  public Path merged() throws IOException, SQLException {
    String small = DuckDb.source(lake().resolve("orders_small"));
    return written(
        scratch.resolve("merged"),
        folder -> {
          Path merged = folder.resolve("orders_merged.parquet");
          copy(small + " ORDER BY order_id", merged, "COMPRESSION snappy");
          copy(
              DuckDb.source(merged) + " ORDER BY product_id",
              folder.resolve("orders_by_product.parquet"),
              "COMPRESSION snappy");
        });
  }

  /** The first tenth of the orders, in files of the same size as the whole. */
  public Path tenth() throws IOException, SQLException {
    String orders = DuckDb.source(lake().resolve("orders"));
    return written(
        scratch.resolve("tenth"),
        folder ->
            copy(
                orders + " WHERE order_id < (SELECT count(*) // 10 FROM " + orders + ")",
                folder.resolve("orders"),
                "COMPRESSION zstd, PARTITION_BY (order_year, order_month)"));
  }

  /** One file of 10,000 rows, with the columns {@code shelf} and {@code items}. */
  public Path smallFile() throws IOException, SQLException {
    String rows = "(SELECT range % 50 AS shelf, range * 7 % 1000 AS items FROM range(10000))";
    String name = "stock.parquet";
    return written(
            scratch.resolve("small"),
            folder -> copy(rows, folder.resolve(name), "COMPRESSION snappy"))
        .resolve(name);
  }

  /**
   * Parcels in one file, sorted by {@code id} alone, and a quarter of them in files of 500 rows.
   */
  public Path parcels() throws IOException, SQLException {
    long count = (long) (4_000_000 * scale);
    String columns =
        """
     range AS id, md5('parcel' || range) AS barcode, (hash(range) %% %s)::BIGINT AS serial,
     (hash('depot' || range) %% 1000)::INTEGER AS depot,
     (hash('grams' || range) %% 30000)::INTEGER AS grams
     """
            .formatted(SERIALS);
    return written(
        scratch.resolve("parcels"),
        folder -> {
          copy(
              "(SELECT %s FROM range(%s))".formatted(columns, count),
              folder.resolve("parcels.parquet"),
              "COMPRESSION zstd");
          copy(
              "(SELECT %s, range // 500 AS batch FROM range(%s))".formatted(columns, count / 4),
              folder.resolve("parcels_small"),
              "COMPRESSION zstd, PARTITION_BY (batch)");
        });
  }

  /** A folder that lasts until this is closed. */
  public Path temporaryFolder() throws IOException {
    return Files.createTempDirectory(scratch, null);
  }

  @Override
  public void close() throws IOException {
    Folders.delete(scratch);
  }

  private static void copy(String from, Path to, String options) throws SQLException {
    DuckDb.run(
        "COPY (FROM " + from + ") TO " + DuckDb.literal(to) + " (FORMAT parquet, " + options + ")");
  }

  /** A lake gets its name only when it is whole, so an interrupted run leaves none half written. */
  private Path written(Path lake, Writer writer) throws IOException, SQLException {
    if (!Files.exists(lake)) {
      progress.println("Writing " + lake);
      Path unfinished = lake.resolveSibling(lake.getFileName() + ".unfinished");
      if (Files.exists(unfinished)) {
        Folders.delete(unfinished);
      }
      writer.write(Files.createDirectories(unfinished));
      Files.move(unfinished, lake);
    }
    return lake;
  }
}
