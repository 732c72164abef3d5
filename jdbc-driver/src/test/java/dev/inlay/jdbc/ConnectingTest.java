package dev.inlay.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectingTest extends LakeFixture {
  @Test
  void leavesOtherUrlsToOtherDrivers() throws SQLException {
    assertThat(new Driver().connect("jdbc:duckdb:", null)).isNull();
  }

  @Test
  void namesAMissingLocation() {
    assertFails("08001", () -> open("/nowhere")).hasMessageContaining("nowhere");
    assertFails("08001", () -> DriverManager.getConnection("jdbc:inlay:"));
  }

  @Test
  void suggestsTheNearestKey() {
    assertFails("22023", () -> open(";time_zone=UTC"))
        .hasMessageContaining("time_zone")
        .hasMessageFindingMatch("Did you mean .?timezone");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "threads=0",
        "threads",
        "memory_limit=lots",
        "memory_limit=99999999999TB",
        "timezone=Mars/Olympus",
        "today=2024-02-30",
        "pushdown=maybe",
        "schema_files=-1"
      })
  void namesTheKeyOfABadValue(String setting) {
    assertFails("22023", () -> open(";" + setting)).hasMessageContaining(setting.split("=")[0]);
  }

  @Test
  void takesKeysFromPropertiesUnlessTheUrlHasThem() throws SQLException {
    Properties properties = new Properties();
    properties.putAll(
        Map.of("TimeZone", "Asia/Tokyo", "user", "anyone", "threads", 1, "today", ""));
    for (Map.Entry<String, String> expected :
        Map.of("", "+09", "; TIMEZONE = -02:00 ;memory_limit=1.5GiB;", "-02").entrySet()) {
      try (Connection zoned =
          DriverManager.getConnection("jdbc:inlay:" + lake + expected.getKey(), properties)) {
        ResultSet row = first(zoned.createStatement().executeQuery("SELECT instant FROM kinds"));
        assertThat(row.getString(1)).endsWith(expected.getValue());
      }
    }
  }

  @Test
  void describesEveryKey() throws SQLException {
    assertThat(new Driver().getPropertyInfo("jdbc:inlay:;threads=3", null))
        .allSatisfy(key -> assertThat(key.description).isNotBlank())
        .extracting(key -> key.name + "=" + key.value)
        .hasSize(25)
        .contains("threads=3", "timezone=UTC", "today=null", "pushdown=true", "schema_files=200");
  }

  @Test
  void transactionsAreHarmless() throws SQLException {
    assertThat(connection.getAutoCommit()).isTrue();
    connection.setAutoCommit(false);
    ResultSet rows = query("SELECT id FROM kinds");
    connection.commit();
    connection.rollback();
    assertThat(texts(rows, "id")).containsExactly("1", "2");
  }

  @Test
  void anotherSchemaServesOnlyWhatIsPreparedOrCreatedAfterwards() throws SQLException {
    PreparedStatement earlier = connection.prepareStatement("FROM items");
    connection.setSchema("SHOP");
    assertThat(connection.getSchema()).isEqualTo("shop");
    assertThat(texts(query("SELECT current_schema AS s, * FROM items, kinds"), "s", "item_id"))
        .containsExactly("shop 1", "shop 1");
    assertThat(texts(query("FROM 'kinds.parquet'"), "id")).hasSize(2);
    assertFails("42P01", earlier::executeQuery);

    connection.createStatement().execute("CREATE VIEW mine AS FROM items");
    connection.setSchema("main");
    assertThat(texts(query("FROM mine"), "item_id")).containsExactly("1");
    assertFails("42P01", () -> query("FROM items"));
    assertFails("42P01", () -> query("FROM last_query"));
    connection.setSchema("sys");
    assertThat(texts(query("FROM last_query"), "files_read")).hasSize(1);
    assertFails("42P01", () -> connection.setSchema("shoq")).hasMessageContaining("shop");
  }

  @Test
  void refusesWhatIsNoConstantOfJdbc() throws SQLException {
    Statement statement = connection.createStatement();
    assertFails("22023", () -> connection.setTransactionIsolation(3));
    assertFails("22023", () -> connection.setHoldability(3));
    assertFails("22023", () -> statement.setFetchDirection(3));
    assertFails("22023", () -> statement.getMoreResults(4));
  }

  @Test
  void closingCascades() throws SQLException {
    ResultSet rows = firstRow("SELECT id FROM numbers");
    Statement statement = rows.getStatement();
    connection.close();
    assertThat(statement.isClosed()).isTrue();
    assertThat(connection.isValid(0)).isFalse();
    assertFails("24000", rows::next);
    assertFails("08003", connection::createStatement);
    assertFails("08003", () -> connection.setClientInfo("ApplicationName", "test"));
  }
}
