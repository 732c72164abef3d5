package dev.inlay.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetaDataTest extends LakeFixture {
  private DatabaseMetaData metadata;

  @BeforeEach
  void describe() throws SQLException {
    metadata = connection.getMetaData();
  }

  @Test
  void listsSchemasAndTablesInOrder() throws SQLException {
    assertThat(texts(metadata.getSchemas(), "TABLE_SCHEM")).containsExactly("main", "shop", "sys");
    assertThat(
            texts(
                metadata.getTables(null, null, "%", null),
                "TABLE_TYPE",
                "TABLE_SCHEM",
                "TABLE_NAME"))
        .containsExactly(
            "SYSTEM TABLE sys indexes",
            "SYSTEM TABLE sys last_query",
            "TABLE main broken",
            "TABLE main kinds",
            "TABLE main numbers",
            "TABLE shop items");
    assertThat(texts(metadata.getTables("", "s%", null, new String[] {"TABLE"}), "TABLE_NAME"))
        .containsExactly("items");
    assertThat(metadata.getTables("other", null, null, null).next()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "item_id, 2",
    "item\\_id, 1",
    "ITEMX%, 1",
    "item.id, 0",
    "%, 2",
    "'', 0",
    "%i%d, 2",
    "%i, 0",
    "i%m_%_d, 2",
    "%m%m%, 0",
    "%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%z, 0"
  })
  void patternsHaveWildcardsAndAnEscape(String pattern, int matches) throws SQLException {
    assertThat(texts(metadata.getColumns(null, "shop", "items", pattern), "COLUMN_NAME"))
        .hasSize(matches);
  }

  @Test
  void describesColumns() throws SQLException {
    assertThat(
            texts(
                metadata.getColumns(null, "main", "kinds", null),
                "ORDINAL_POSITION",
                "COLUMN_NAME",
                "DATA_TYPE",
                "TYPE_NAME",
                "COLUMN_SIZE",
                "DECIMAL_DIGITS"))
        .contains(
            "1 id 4 INTEGER 10 0",
            "7 price 3 DECIMAL 9 2",
            "9 Name 12 VARCHAR 2147483647 null",
            "15 instant 2014 TIMESTAMP WITH TIME ZONE 32 6",
            "16 numbers 2003 INTEGER[] 2147483647 null");
  }

  @Test
  void anUnreadableTableHidesNoOther() throws SQLException {
    assertThat(texts(metadata.getColumns(null, "main", "%", "id"), "TABLE_NAME"))
        .containsExactly("kinds", "numbers");
    assertThat((Throwable) connection.getWarnings()).hasMessageContaining("broken.parquet");
  }

  @Test
  void listsTypesAndFunctions() throws SQLException {
    List<String> codes = texts(metadata.getTypeInfo(), "DATA_TYPE");
    assertThat(codes.stream().map(Integer::valueOf).toList())
        .isSorted()
        .contains(Types.DECIMAL, Types.STRUCT);
    assertThat(texts(metadata.getFunctions(null, null, "%"), "FUNCTION_NAME"))
        .isSorted()
        .contains("list_filter", "rank", "sum", "unnest", "upper")
        .doesNotContain("+");
    assertThat(metadata.getStringFunctions().split(",")).contains("UCASE", "SUBSTRING");
  }

  @Test
  void jdbcAndSqlNameOneCatalog() throws SQLException {
    assertThat(texts(query("SHOW TABLES FROM inlay.shop"), "name")).containsExactly("items");
    assertThat(texts(metadata.getCatalogs(), "TABLE_CAT")).containsExactly(connection.getCatalog());
    assertThat(texts(metadata.getSchemas("inlay", "shop"), "TABLE_CATALOG"))
        .containsExactly("inlay");
    for (String catalog : Arrays.asList(null, "", "%", "inlay")) {
      assertThat(texts(metadata.getTables(catalog, "shop", null, null), "TABLE_CAT", "TABLE_NAME"))
          .containsExactly("inlay items");
    }
    assertThat(
            texts(
                query(
                    "FROM inlay.information_schema.columns WHERE table_catalog = current_database() AND table_schema = 'shop'"),
                "column_name"))
        .hasSize(2);
    assertThat(
            texts(
                query(
                    "SELECT inlay.main.kinds.id, inlay.shop.items.* FROM inlay.main.kinds, inlay.shop.items"),
                "id",
                "item_id"))
        .containsExactlyInAnyOrder("1 1", "2 1");
  }

  @Test
  void aFolderNamedLikeTheCatalogComesFirst(@TempDir Path folder) throws IOException, SQLException {
    Files.copy(lake.resolve("numbers.parquet"), folder.resolve("t.parquet"));
    Files.copy(
        lake.resolve("kinds.parquet"),
        Files.createDirectories(folder.resolve("inlay/t")).resolve("part-0.parquet"));
    try (Connection other = DriverManager.getConnection("jdbc:inlay:" + folder)) {
      for (Map.Entry<String, Integer> rows :
          Map.of("inlay.t", 2, "inlay.inlay.t", 2, "inlay.main.t", NUMBERS).entrySet()) {
        assertThat(texts(other.createStatement().executeQuery("FROM " + rows.getKey()), "id"))
            .hasSize(rows.getValue());
      }
    }
  }

  @Test
  void listsTheHiddenColumnApart() throws SQLException {
    assertThat(
            texts(
                metadata.getPseudoColumns(null, "shop", "items", "%"), "COLUMN_NAME", "DATA_TYPE"))
        .containsExactly("_file 12");
  }

  @Test
  void whatItSaysOfSqlHolds() throws SQLException {
    assertThat(metadata.getUserName()).isEqualTo(firstRow("SELECT current_user").getString(1));
    assertThat(metadata.getMaxTablesInSelect()).isZero();
    assertThat(metadata.supportsConvert(Types.VARCHAR, Types.DATE)).isTrue();
    assertThat(metadata.supportsConvert(Types.DATE, Types.DOUBLE)).isFalse();
    assertThat(metadata.getSQLKeywords().split(",")).contains("PIVOT", "QUALIFY");
    for (ResultSet type = metadata.getTypeInfo(); type.next(); ) {
      String name = type.getString("TYPE_NAME");
      if (!Set.of("ARRAY", "MAP", "STRUCT").contains(name)) {
        assertThat(query("SELECT CAST(NULL AS " + name + ")").getMetaData().getColumnType(1))
            .as(name)
            .isEqualTo(type.getInt("DATA_TYPE"));
      }
      if (type.getInt("DATA_TYPE") == Types.TIMESTAMP_WITH_TIMEZONE) {
        assertThat(
                firstRow("SELECT " + type.getString("LITERAL_PREFIX") + "2020-03-04 10:00+01'")
                    .getString(1))
            .isEqualTo("2020-03-04 09:00:00+00");
      }
    }
  }

  @Test
  void answersEveryCall() throws ReflectiveOperationException {
    for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
      Object[] arguments =
          Arrays.stream(method.getParameterTypes())
              .map(type -> Map.<Class<?>, Object>of(int.class, 0, boolean.class, false).get(type))
              .toArray();
      assertThat(method.invoke(metadata, arguments)).as(method.getName()).isNotNull();
    }
  }

  @Test
  void aListingClosesWithItsConnection() throws SQLException {
    ResultSet tables = connection.getMetaData().getTables(null, null, null, null);
    connection.close();
    assertThat(tables.isClosed()).isTrue();
    assertFails("24000", tables::next);
  }
}
