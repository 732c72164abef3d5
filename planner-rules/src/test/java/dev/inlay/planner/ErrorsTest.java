package dev.inlay.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorsTest {
  private final Database database = new Database();

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '$',
      textBlock =
          """
      select regoin from sales => UNKNOWN_COLUMN => 'regoin' (line 1, column 8). Did you mean 'region'?
      select * from sale => UNKNOWN_TABLE => 'sale' (line 1, column 15). Did you mean 'sales'?
      select uper(region) from sales => UNKNOWN_FUNCTION => 'uper' (line 1, column 8). Did you mean 'upper'?
      select addr.cty from nest => UNKNOWN_COLUMN => Did you mean 'City'?
      select city from nest => UNKNOWN_COLUMN => Unknown column 'city'
      select id.x from sales => TYPE_MISMATCH => INTEGER has no field 'x'
      select id.* from sales => TYPE_MISMATCH => INTEGER has no field '*'
      select addr.* exclude (id) from nest => UNKNOWN_COLUMN => Unknown field 'id'
      select sum_counts(id) from sales => UNKNOWN_FUNCTION => 'sum_counts'
      select id from sales order by count(*) => INVALID_QUERY => id' is not being grouped
      select * from 'sales/*.parquet' => UNSUPPORTED => A path in the place of a table
      select 1::integr => SYNTAX => Did you mean 'INTEGER'?
      select id from sales where => SYNTAX => ends too soon (line 1, column 26)
      select 1; select 2 => SYNTAX => at 'select' (line 1, column 11)
      select 'abc => SYNTAX => never closed (line 1, column 8)
      select 1 /* x => SYNTAX => unclosed comment
      select x'0' => SYNTAX => pairs of hexadecimal digits
      select sum(*) from sales => SYNTAX => at '*'
      select interval 'soon' => INVALID_DATETIME => 'soon'
      select id from sales where day = '2020-02-33' => INVALID_DATETIME => 2020-02-33
      select id from sales where region => TYPE_MISMATCH => WHERE needs a BOOLEAN, not VARCHAR
      select sum(region) from sales => TYPE_MISMATCH => (VARCHAR) (line 1, column 8)
      select region, qty from sales group by region => INVALID_QUERY => qty' is not being grouped (line 1, column 16)
      select id from sales where sum(id) > 1 => INVALID_QUERY => WHERE
      select id from sales order by 2 => INVALID_QUERY => ORDER BY 2
      select id from sales limit id => INVALID_QUERY => LIMIT cannot hold a column
      select id from sales limit -1 => INVALID_ARGUMENT => LIMIT cannot be negative
      select abs(id) filter (where true) from sales => INVALID_QUERY => FILTER must follow an aggregate
      values (count(*)) => INVALID_QUERY => VALUES cannot hold
      values (1), (2, 3) => INVALID_QUERY => differ in length
      select 1, 2 except select 2 => INVALID_QUERY => number of columns: 2 and 1
      select day from sales union select 1 => TYPE_MISMATCH => DATE and INTEGER in column 'Day'
      select grouping(qty) from sales group by rollup(id) => INVALID_QUERY => keys of the GROUP BY
      select sum(grouping(id)) from sales group by id => INVALID_QUERY => GROUPING belongs in
      select unnest([1]) as x where x = 1 => INVALID_QUERY => UNNEST belongs in
      select * from unnest(1) => TYPE_MISMATCH => UNNEST needs a list
      select * from range(1, 2, 0) => INVALID_ARGUMENT => cannot be zero
      select * from (select 1) t(a, b) => INVALID_QUERY => more column aliases than columns
      select id from sales a join sales b on true => INVALID_QUERY => 'id' is ambiguous
      select * from sales a join sales b using (nope) => UNKNOWN_COLUMN => nope
      select (select 1, 2) => INVALID_QUERY => must return one column, not 2
      select (select max(a.id)) from sales a => UNSUPPORTED => only the outer query's columns
      select * from sales tablesample system(10) => UNSUPPORTED => TABLESAMPLE
      insert into sales values (1) => UNSUPPORTED => INSERT
      """)
  void aMistakeIsNamedInOneLine(String sql, ErrorCode code, String text) {
    assertThatThrownBy(() -> database.rows(sql))
        .isInstanceOfSatisfying(InlayException.class, e -> assertThat(e.code()).isEqualTo(code))
        .hasMessageContaining(text)
        .hasMessageNotContaining("\n");
  }

  @Test
  void thePlaceCountsLines() {
    assertThatThrownBy(() -> database.rows("select id,\n\tnope from sales"))
        .hasMessageContaining("(line 2, column 2)");
  }
}
