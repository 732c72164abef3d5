package dev.inlay.console.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import org.jline.reader.Candidate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
  private static Connection connection;

  @BeforeAll
  static void connect() throws SQLException {
    connection = DriverManager.getConnection("jdbc:inlay:../model-examples/lake");
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE VIEW \"my view\" AS SELECT 1 AS \"order\", 2 AS \"a\"\"b\"");
    }
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          sel^                                         => select
          SELECT 1; DESCR^                             => DESCRIBE
          FROM c^                                      => customers
          FROM CUST^                                   => customers
          FROM sy^                                     => sys.
          FROM sys.^                                   => indexes,last_query
          CREATE IND^                                  => INDEX
          CREATE INDEX ON cu^                          => customers
          DROP INDEX ON customers (addr^               => address
          FROM main.o^                                 => orders
          FROM my^                                     => "my view"
          FROM "my v^                                  => "my view"
          !columns pr^                                 => products
          SELECT addr^ FROM customers                  => address
          SELECT addr^ FROM orders                     => ~~
          SELECT addr^ FROM orders o, /* c */ customers => address
          SELECT c.n^ FROM customers AS c JOIN orders o => name
          SELECT o.n^ FROM customers AS c JOIN orders o => ~~
          SELECT address.^ FROM customers              => city,country
          SELECT ^ FROM "my view"                      => "a""b","order"
          SELECT files_r^ FROM sys.last_query          => files_read
          SELECT date_tr^                              => date_trunc(
          SELECT 'FROM c^                              => ~~
          SELECT $$ FROM c^                            => ~~
          -- FROM c^                                   => ~~
          """)
  void offersWhatFitsAtTheCaret(String typed, String expected) {
    assertThat(complete(typed, List.of())).isEqualTo(expected);
  }

  @Test
  void takesColumnsFromAnEarlierStatementUntilThisOneNamesATable() {
    List<String> earlier = List.of("SELECT 1;", "FROM customers;");
    assertThat(complete("SELECT addr^", earlier)).isEqualTo("address");
    assertThat(complete("SELECT addr^ FROM orders", earlier)).isEmpty();
  }

  private static String complete(String typed, List<String> earlier) {
    SqlWord word = SqlWord.at(typed.replace("^", ""), typed.indexOf('^'));
    return Completion.of(new Catalog(connection), word, earlier).stream()
        .map(Candidate::value)
        .collect(Collectors.joining(","));
  }
}
