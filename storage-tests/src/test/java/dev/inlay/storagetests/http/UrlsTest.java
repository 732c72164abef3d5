package dev.inlay.storagetests.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.storagetests.SampleLake;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a URL may hold, where it may lead, and where it may be written. */
class UrlsTest extends WebFixture {
  @TempDir Path local;

  @ParameterizedTest
  @CsvSource({
    "d/my%20t%C3%A4ble.parquet, d/my täble.parquet, my täble",
    "d/my täble.parquet, d/my täble.parquet, my täble",
    "a%2Fb/c+d.parquet?x=a/b.csv&y=%2B*, a/b/c+d.parquet, c+d",
    "100%.parquet#part, 100%.parquet, 100%",
    "download?id=7, download, download"
  })
  void aTableIsNamedAfterTheLastSegment(String written, String stored, String table)
      throws SQLException {
    put(stored, SampleLake.row(7));

    assertThat(query(location(written), "SELECT id FROM \"" + table + "\"")).containsExactly("7");
  }

  @Test
  void textIsReadByItsExtensionOrAFunction() throws SQLException {
    put("a.jsonl", "{\"id\": 7}\n".getBytes(StandardCharsets.UTF_8));
    put("export", "{\"id\": 8}\n".getBytes(StandardCharsets.UTF_8));
    String sql = "FROM a UNION ALL FROM read_json('%s')".formatted(location("export?as=x.csv"));

    assertThat(query(location("a.jsonl?x=1") + ";external_paths=true", sql))
        .containsExactlyInAnyOrder("7", "8");
  }

  @Test
  void escapesAreSentAsWritten() throws SQLException {
    String signed = "a%2Fb//%7ec.parquet?sig=a%2Bb+c%3d&path=/../x";
    put("a/b//~c.parquet", SampleLake.row(1));

    connect(signed).close();

    assertThat(server.requests().get(0).uri()).hasToString("/" + signed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "lake/", "lake"})
  void aFolderHasNoListing(String folder) {
    server.interfere(
        exchange ->
            exchange.getRequestURI().getPath().endsWith("/")
                ? WebServer.send(exchange, 200, "<html>Index</html>")
                : WebServer.redirect(exchange, "/lake/"));

    assertThatThrownBy(() -> connect(folder)).hasMessageContaining("HTTP has no listing");
  }

  @Test
  void aPatternFindsNothingAndSaysWhy() throws SQLException {
    try (Connection lake = connect(PEOPLE, "external_paths=true")) {
      assertThatThrownBy(() -> rows(lake, "FROM '" + location("*.parquet") + "'"))
          .hasMessageContainingAll("No files match", "HTTP has no listing");
    }
  }

  @Test
  void aUserInTheUrlIsBasicAuthentication() throws SQLException {
    requireLogin("ann:p@ss/wörd");

    assertThat(query(location("ann:p@ss%2Fwörd", PEOPLE), TOTALS + "people"))
        .containsExactly(ALL_PEOPLE);
    assertThatThrownBy(() -> open(location("ann:other", PEOPLE)))
        .hasMessageContaining("password is wrong");
  }

  @Test
  void aRedirectTakesThePasswordOnlyToTheSameServer() throws IOException, SQLException {
    try (WebServer other = new WebServer()) {
      other.put("blob", SampleLake.people());
      server.interfere(
          exchange ->
              WebServer.redirect(
                  exchange,
                  exchange.getRequestURI().getPath().startsWith("/a/")
                      ? "../next"
                      : other.url() + "/blob?sig=1"));

      assertThat(query(location("ann:pw", "a/" + PEOPLE), TOTALS + "people"))
          .containsExactly(ALL_PEOPLE);
      assertThat(server.requests())
          .allMatch(request -> request.headers().containsKey("Authorization"));
      assertThat(other.requests())
          .noneMatch(request -> request.headers().containsKey("Authorization"));
    }
  }

  @Test
  void aRedirectIsFollowedAgainOnlyWhenItsTargetExpires() {
    AtomicInteger valid = new AtomicInteger();
    server.interfere(
        exchange -> {
          String query = exchange.getRequestURI().getQuery();
          return query == null
              ? WebServer.redirect(exchange, "?sig=" + valid)
              : !query.equals("sig=" + valid) && WebServer.send(exchange, 403, "");
        });
    QueryContext context = execution();
    StoredFile file = (StoredFile) address(PEOPLE).require(context);

    read(file, 0, 4, context);
    assertThat(server.requests()).hasSize(3);
    valid.incrementAndGet();
    assertThat(read(file, 0, 4, context)).asString().isEqualTo("PAR1");
  }

  @ParameterizedTest
  @CsvSource({
    "again, more than 10 times",
    "file:///data.parquet, not an HTTP URL",
    "gs://b/k, not an HTTP URL"
  })
  void aBadRedirectIsRefused(String target, String words) {
    server.interfere(exchange -> WebServer.redirect(exchange, target));

    assertThatThrownBy(() -> connect(PEOPLE)).hasMessageContaining(words);
  }

  @Test
  void aLocalLakeReachesAUrlOnlyWithExternalPaths() throws SQLException {
    String sql = TOTALS + "'" + location(PEOPLE) + "?v=[1]'";

    assertThatThrownBy(() -> query(local, sql)).hasMessageContaining("external_paths=true");
    assertThat(server.requests()).isEmpty();
    assertThat(query(local + ";external_paths=true", sql)).containsExactly(ALL_PEOPLE);
  }

  @Test
  void severalUrlsMakeOneTable() throws SQLException {
    put("k=a%2Fb/1.parquet", SampleLake.row(1));
    put("k=c/2.parquet", SampleLake.row(2));
    String sql =
        "SELECT * FROM read_parquet(['%s', '%s'])"
            .formatted(location("k=a%252Fb/1.parquet"), location("k=c/2.parquet"));

    assertThat(query(local + ";external_paths=true", sql)).containsExactly("1 a/b", "2 c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "b.parquet",
        "people.parquet?id=2",
        "people.parquet/%2e%2e/b.parquet",
        "*.parquet"
      })
  void aUrlIsItsOwnBoundary(String path) throws SQLException {
    try (Connection connection = connect(PEOPLE)) {
      assertThatThrownBy(() -> rows(connection, "FROM '" + path + "'"))
          .hasMessageContaining("outside the location");
      assertThat(rows(connection, TOTALS + "'people.parquet'")).containsExactly(ALL_PEOPLE);
    }
    assertThat(server.requests())
        .allMatch(request -> request.uri().toString().equals("/" + PEOPLE));
  }

  @Test
  void aLocalModelNamesUrls() throws IOException, SQLException {
    Path model =
        Files.writeString(
            local.resolve("model.json"),
            """
            {version: "1.0", schemas: [{name: "a", operand: {directory: "%1$s"}},
              {name: "b", operand: {tables: [{name: "t", path: "%1$s?x=*"}]}}]}
            """
                .formatted(location(PEOPLE)));

    assertThat(query(model, "SELECT count(*) FROM a.people JOIN b.t USING (id)"))
        .containsExactly("10000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "model="})
  void aRemoteModelsPathsStartAtItsUrl(String prefix) throws SQLException {
    requireLogin("ann:pw");
    put("m/t.parquet", SampleLake.row(5));
    put(
        "m/model.json",
        """
        {version: "1.0", schemas: [{name: "a", operand: {tables: [
          {name: "t", path: "t.parquet"}, {name: "p", path: "../people.parquet"}]}}]}
        """
            .getBytes(UTF_8));

    assertThat(
            query(
                prefix + location("ann:pw", "m/model.json?v=1"),
                "SELECT name FROM t JOIN p USING (id)"))
        .containsExactly("n5");
  }
}
