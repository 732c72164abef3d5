package dev.inlay.engine.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypeNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int                                 | INTEGER
          Double Precision                    | DOUBLE
          varchar(20)                         | VARCHAR
          numeric( 10 , 2 )                   | DECIMAL(10,2)
          timestamptz                         | TIMESTAMP WITH TIME ZONE
          TIMESTAMP(9) WITH TIME ZONE         | TIMESTAMP(9) WITH TIME ZONE
          map<text, bool>                     | MAP(VARCHAR, BOOLEAN)
          struct("a ""b" date, c row(d long)) | STRUCT(a "b DATE, c STRUCT(d BIGINT))
          """)
  void readsNames(String text, String type) {
    assertThat(TypeNames.parse(text)).hasToString(type);
  }

  @ParameterizedTest
  @ValueSource(strings = {"int[][]", "LIST(INT ARRAY)", "array<int[]>"})
  void readsLists(String text) {
    assertThat(TypeNames.parse(text)).isEqualTo(new ListType(new ListType(SimpleType.INTEGER)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "number", "int int", "int[", "map(int)", "struct()", "decimal(x)"})
  void refusesTheRest(String text) {
    assertThatThrownBy(() -> TypeNames.parse(text)).hasMessageContaining("is not a type");
  }
}
