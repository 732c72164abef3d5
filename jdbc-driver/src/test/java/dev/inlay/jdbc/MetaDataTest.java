package dev.inlay.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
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
  @CsvSource({"item_id, 2", "item\\_id, 1", "ITEMX%, 1", "item.id, 0", "%, 2", "'', 0"})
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
        .contains("sum", "upper")
        .doesNotContain("+");
    assertThat(metadata.getStringFunctions().split(",")).contains("UCASE", "SUBSTRING");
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
}
