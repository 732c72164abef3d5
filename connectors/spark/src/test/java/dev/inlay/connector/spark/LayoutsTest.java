package dev.inlay.connector.spark;

import static dev.inlay.connector.spark.Frames.metrics;
import static dev.inlay.connector.spark.Frames.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.inlay.engine.error.InlayException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutsTest extends LocalSpark {
  @Test
  void readsFilesFoldersPatternsAndNamedTables() throws Exception {
    copy("SELECT range AS id, range % 3 AS k FROM range(6)", "'shop/orders' (PARTITION_BY (k))");
    copy("SELECT 7::BIGINT AS id", "'one.parquet'");

    assertThat(rows(reader().load(path("one.parquet")))).containsExactly("7");
    assertThat(rows(reader("table", "SHOP.orders").load(lake.toString())))
        .isEqualTo(Driver.run(lake, "SELECT * FROM shop.orders"));
    assertThat(rows(reader().load(path("shop/orders/k=[01]/*.parquet"))))
        .containsExactly("0|0", "3|0", "1|1", "4|1");
    assertThat(rows(reader().load(path("shop/orders/k=2"), path("shop/orders/k=0"))))
        .containsExactly("2|2", "5|2", "0|0", "3|0");

    Dataset<Row> named =
        reader().load(path("shop/orders")).where("contains(_file, 'k=1')").select("id", "_file");
    assertThat(rows(named))
        .isEqualTo(Driver.run(lake, "SELECT id, _file FROM shop.orders WHERE k = 1"));
    assertThat(metrics(named)).containsEntry("driver_files_planned", 1L);
  }

  @Test
  void aPeriodChoosesDaysAndTheirCompleteFrames() throws Exception {
    write("logs/2024-03-11/a.csv", "n\n11\n");
    write("logs/2024-03-12/as_at_1/a.csv", "n\n121\n");
    write("logs/2024-03-12/as_at_1/frame.complete", "");
    write("logs/2024-03-12/as_at_2/a.csv", "n\n122\n");
    write("logs/2024-03-13/a.jsonl", "{\"n\": 13}\n");

    assertThat(rows(reader("period", "LAST 1 DAY", "today", "2024-03-13").load(path("logs"))))
        .containsExactly("121|2024-03-12", "13|2024-03-13");
    assertThat(rows(reader("period", "2024-03-11", "pushdown", "false").load(path("logs"))))
        .containsExactly("11|2024-03-11");
    assertThat(rows(reader("period", "2024-03-01").load(path("logs")))).isEmpty();
  }

  @Test
  void anOlderVersionIsReadByPeriodAndByAJoinsKeys() throws Exception {
    copy(
        "SELECT range AS id, DATE '1970-01-01' + range::INT AS day FROM range(3)",
        "'t/data/all.parquet'");
    copy("SELECT 10::BIGINT AS id", "'t/data/1.parquet'");
    copy("SELECT 20::BIGINT AS id", "'t/data/2.parquet'");
    write("t/metadata/v1.metadata.json", "{}");
    assertThatThrownBy(() -> reader().load(path("t"))).hasMessageContaining("Teleporting");
    assertThat(rows(reader("version", "1", "period", "1970-01-02").load(path("t")).select("id")))
        .containsExactly("1", "20");
    assertThatThrownBy(() -> reader("version", "0", "period", "TODAY").load(path("t")))
        .hasMessageContaining("one DATE column");

    Dataset<Row> wanted =
        spark.range(5).where("id < 1").selectExpr("date_from_unix_date(int(id)) AS day");
    Dataset<Row> joined =
        reader("version", "1").load(path("t")).join(wanted.hint("broadcast"), "day").select("id");
    assertThat(rows(joined)).containsExactly("0", "10");
    assertThat(metrics(joined)).containsEntry("driver_files_planned", 2L);
  }

  @Test
  void aCsvFileThatLeavesItsDatesInDoubtFollowsTheOthers() throws Exception {
    write("days/1.csv", "n,day\n1,03/04/2020\n");
    write("days/2.csv", "n,day\n2,25/04/2020\n");
    write("months/1.csv", "n,day\n1,03/04/2020\n");
    write("months/2.csv", "n,day\n2,04/25/2020\n");
    assertThat(rows(reader().load(path("days")))).containsExactly("1|2020-04-03", "2|2020-04-25");
    assertThat(rows(reader().load(path("months")))).containsExactly("1|2020-03-04", "2|2020-04-25");
  }

  @Test
  void aChangedSchemaAsksForAnotherLoad() throws Exception {
    copy("SELECT 1 AS n", "'t/1.parquet'");
    Dataset<Row> table = reader().load(path("t"));
    copy("SELECT 'x' AS n", "'t/2.parquet'");
    for (Dataset<Row> frame : List.of(table, table.where("n = 1"))) {
      assertThatThrownBy(() -> rows(frame))
          .hasMessageContainingAll("2.parquet", "Try loading the table again");
    }
  }

  @Test
  void aTableOfSparksCatalogKeepsItsOptions() throws IOException {
    write("my logs/2024-03-11/a.csv", "n\n11\n");
    write("my logs/2024-03-12/a.csv", "n\n#0\n12\n");
    spark.sql(
        "CREATE TABLE logs USING inlay COMMENT 'Daily' OPTIONS (path '%s', PERIOD '2024-03-12', format 'csv', nullstr '#0')"
            .formatted(path("my logs")));
    try {
      assertThat(rows(spark.sql("SELECT n FROM logs"))).containsExactly("null", "12");
    } finally {
      spark.sql("DROP TABLE logs");
    }
    assertThat(lake.resolve("my logs/2024-03-12/a.csv")).exists();
  }

  @Test
  void aFormatsOptionsReachTheTasks() throws Exception {
    write("t/a.txt", "007;-\n8;x\n");
    String columns = "{\"n\": \"INT\", \"Word\": \"TEXT\"}";
    Dataset<Row> frame =
        reader(
                "format", "csv", "delim", ";", "header", "false", "nullstr", "[\"-\"]", "columns",
                columns)
            .load(path("t"));
    assertThat(frame.schema().catalogString()).isEqualTo("struct<n:int,Word:string>");
    assertThat(rows(frame)).containsExactly("7|null", "8|x");
  }

  @Test
  void aTaskReadsTheVersionThatWasListed() throws Exception {
    copy("SELECT 1 AS n", "'t'");
    copy("SELECT 2 AS n", "'t' (APPEND)");
    Dataset<Row> table = reader().load(path("t"));
    Dataset<Row> planned = table.select("n");
    Frames.scan(planned).inputRDD();
    copy("SELECT 3 AS n", "'t' (OVERWRITE)");
    assertThat(rows(planned)).containsExactlyInAnyOrder("1", "2");
    assertThat(rows(table.select("n"))).containsExactly("3");

    write("plain.csv", "n\n1\n");
    Dataset<Row> plain = reader().load(path("plain.csv"));
    Frames.scan(plain).inputRDD();
    write("plain.csv", "n\n1\n2\n");
    assertThatThrownBy(() -> rows(plain))
        .hasMessageContaining("plain.csv")
        .hasMessageContaining("changed");
  }

  @Test
  void theSecretOfAUrlReachesTheTasksAndNoPlan() throws Exception {
    byte[] body = "n\n1\n".getBytes(UTF_8);
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getResponseHeaders().set("ETag", "\"1\"");
            exchange.sendResponseHeaders(
                "sig=hush".equals(exchange.getRequestURI().getQuery()) ? 200 : 403, body.length);
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
    try {
      String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/t.csv?sig=hush";
      Dataset<Row> frame = reader("s3.access_key", "hush", "s3.secret_key", "hush").load(url);
      assertThat(rows(frame)).containsExactly("1");
      assertThat(frame.queryExecution().toString() + frame.queryExecution().stringWithStats())
          .contains("t.csv")
          .doesNotContain("hush");
    } finally {
      server.stop(0);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          perod        | TODAY | Unknown option 'perod'
          header       | true  | need the option format
          period       | soon  | takes a period such as TODAY
          period       | TODAY | t.csv has none
          version      | 1     | t.csv is neither
          timestamp    | soon  | option timestamp takes a moment
          nanoseconds  | round | takes fail, truncate or text
          memory_limit | lots  | takes a size
          table        | u     | Unknown table 'u'
          """)
  void aBadOptionFailsTheLoad(String key, String value, String message) throws IOException {
    write("t.csv", "n\n1\n");
    assertThatThrownBy(() -> reader(key, value).load(path("t.csv")))
        .isInstanceOf(InlayException.class)
        .hasMessageContaining(message);
  }
}
