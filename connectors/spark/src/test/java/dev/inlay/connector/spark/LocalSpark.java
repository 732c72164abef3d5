package dev.inlay.connector.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a session of its own, in one Spark that lasts as long as the JVM. */
@Tag("slow")
abstract class LocalSpark {
  private static final SparkSession SHARED =
      SparkSession.builder()
          .master("local[2]")
          .config("spark.ui.enabled", false)
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.log.level", "OFF")
          .config("spark.sql.warehouse.dir", "target/warehouse")
          .config("spark.sql.adaptive.enabled", false)
          .config("spark.sql.shuffle.partitions", 1)
          .config("spark.sql.session.timeZone", "UTC")
          .config("spark.sql.datetime.java8API.enabled", true)
          .getOrCreate();

  final SparkSession spark = SHARED.newSession();

  @TempDir Path lake;

  @BeforeEach
  final void activate() {
    SparkSession.setActiveSession(spark);
  }

  /** Takes options as names and values in turn. */
  final DataFrameReader reader(String... options) {
    DataFrameReader reader = spark.read().format("inlay");
    for (int i = 0; i < options.length; i += 2) {
      reader.option(options[i], options[i + 1]);
    }
    return reader;
  }

  final String path(String relative) {
    return lake + "/" + relative;
  }

  final void copy(String query, String target) throws SQLException {
    Driver.run(lake, "COPY (" + query + ") TO " + target);
  }

  final void write(String relative, String text) throws IOException {
    Files.createDirectories(lake.resolve(relative).getParent());
    Files.writeString(lake.resolve(relative), text);
  }
}
