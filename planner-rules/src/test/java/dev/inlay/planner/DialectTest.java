package dev.inlay.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.planner.dialect.syntax.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialectTest {
  private final Database database = new Database();

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '$',
      textBlock =
          """
      select id from sales where id != 1 and id == 2; => 2
      select 7 / 2, 7 // 2, 7 % 4, 2 ^ 3 * 2, - - 1 => 3|3|3|16.0|1
      select 'x' || 1 + 2, 1.5 + 1.5::int, [4, 5][2]::text || 'a' => x3|3.5|5a
      select true or true and false, not false and false, 1 between 0 and 2 and false or 2 between 1 and 3 => true|false|true
      select 1 /*+ not a hint */ -- nor this => 1
      select id::float8, id::string, id::numeric(4, 1), try_cast('x' as int8) from sales limit 1 => 1.0|1|1.0|NULL
      select null is false, true is not false, 1 is not distinct from 1, null is unknown => false|true|true|true
      select 2 between symmetric 3 and 1, 2 not between 1 and 3, 1 not in (2, null) => true|false|NULL
      select 'a%' like 'a!%' escape '!', 'A' not ilike 'a', 'a%' like 'a!%' {escape '!'} => true|false|true
      select case id when 1 then 'a' when 2 then 'A' end from sales => a; A; NULL; NULL
      select trim(leading 'x' from 'xax'), substring('hello' from 2 for 2), position('l' in 'hello') => ax|el|3
      select extract(year from day), date_trunc('month', day) from sales limit 1 => 2024|2024-03-01
      select {fn ucase('a')}, {d '2020-03-04'}, {fn convert(1, SQL_DOUBLE)} {limit 1} => A|2020-03-04|1.0
      select timestampadd(SQL_TSI_DAY, 1, date '2020-02-28'), timestampdiff(month, date '2020-01-15', date '2020-03-14') => 2020-02-29|1
      select date '2020-01-31' + interval '1 month', date '2020-01-01' + interval 2 days => 2020-02-29|2020-01-03
      select date '2020-01-01' + interval '1 day 02:00:00.5' => 2020-01-02 02:00:00.5
      select date '2020-01-01' + interval '-1-6' year to month => 2018-07-01
      select date '2020-01-01' + '1 month'::interval, date '2020-01-01' + cast('2 days' as interval) => 2020-02-01|2020-01-03
      select 1_000, 1_0.2_5, 1_0e1, .5, 5., 1 _0 => 1000|10.25|100.0|0.5|5|1
      select qty isnull, qty + 1 notnull, 1 as isnull from sales where id notnull and id > 2 => false|true|1; true|false|1
      select null is distinct from 2 = 2, false is not distinct from 1 > 2, 1 is distinct from null is null => true|true|false
      select 1 from sales order by count(*) desc => 1
      select day - interval (id) day from sales limit 1 => 2024-03-12
      """)
  void everydaySyntax(String sql, String rows) {
    assertThat(database.rows(sql)).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '$',
      textBlock =
          """
      select timestamp '2020-01-01 00:00:00.123456789' => 2020-01-01 00:00:00.123456789
      select timestamptz '2020-01-01 00:00:00+02' => 2019-12-31 22:00:00+00
      select 1234567890123456789012345678901234567890.50 => 1234567890123456789012345678901234567890.50
      select 0.5, -0e0, x'00fE' = x'00FE', e'\\x41' => 0.5|-0.0|true|A
      select '😀' between '～' and '😀', 'a' = 'a ' => true|false
      select x || '.' from (values ('a'), ('abc')) t(x) => a.; abc.
      select max(id || 'a'), max(id || 'A') from sales => 4a|4A
      """)
  void literalsAreExact(String sql, String rows) {
    assertThat(database.rows(sql)).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '$',
      textBlock =
          """
      select id from sales order by qty desc => 3; 2; 1; 4
      select id from sales order by qty nulls first => 4; 1; 2; 3
      select id from sales order by id desc limit 1 + 1 offset 1 => 3; 2
      select id from sales offset 3 rows fetch first row only => 4
      select id from sales limit 3000000000 offset 3 => 4
      select id from (select * from sales order by qty desc) where id <> 1 => 3; 2; 4
      (select id from sales order by id desc limit 3) order by id => 2; 3; 4
      select distinct region from sales order by 1 desc => west; east; NULL
      select region, count(*) filter (where qty > 1), count(distinct id) from sales group by 1 order by 1 => east|1|2; west|1|1; NULL|0|1
      select count(*) from sales where false group by () => 0
      select count(*) from (select 1 from sales where false group by 1) => 0
      select 'month', date_trunc('month', max(day)) from sales group by 1 => month|2024-03-01
      select count(*) from (select count(*) from sales having false) => 0
      select count(*), 1 where false => 0|1
      with a(x) as (select id from sales), b as (select x + 1 y from A) select max(y) from b => 5
      with sales as (select id from sales where id = 1) select * from sales => 1
      values (1, 'a'), (2.5, null) order by col0 desc => 2.5|NULL; 1.0|a
      select * exclude (qty, day) from sales limit 1 => 1|east
      select * replace (-id as id) from sales limit 1 => -1|1|2024-03-13|east
      """)
  void clauses(String sql, String rows) {
    assertThat(database.rows(sql)).isEqualTo(rows);
  }

  @Test
  void longListsAndChainsWork() {
    List<String> numbers = IntStream.rangeClosed(3, 5000).mapToObj(Integer::toString).toList();
    assertThat(
            database.rows("select id from sales where id in (" + String.join(",", numbers) + ")"))
        .isEqualTo("3; 4");
    assertThat(
            database.rows(
                "select id from sales where id = "
                    + String.join(" or id = ", numbers.subList(0, 1000))))
        .isEqualTo("3; 4");
    String ranges =
        numbers.stream()
            .limit(1000)
            .map(n -> "id between " + n + " and 3 and region like 'e%'")
            .collect(Collectors.joining(" or "));
    assertThat(database.rows("select id from sales where " + ranges)).isEqualTo("3");
  }

  @Test
  void nestedSubqueriesDoNotMultiplyTheirExpressions() {
    String sql = "select id::double x from sales";
    for (int level = 0; level < 40; level++) {
      sql = "select x + x as x from (" + sql + ") where x > 0";
    }
    assertThat(database.rows("select (x / 2 ^ 40)::int from (" + sql + ")"))
        .isEqualTo("1; 2; 3; 4");
  }

  @Test
  void parametersGoAnywhereAndHaveTheTypesOfTheirValues() {
    Constant one = Database.value(1, SimpleType.INTEGER);
    Constant text = Database.value("as", SimpleType.VARCHAR);
    assertThat(
            database.rows(
                "select ?, id + ? from sales where region like '%' || ? || '%' limit ? offset ?",
                text, one, text, one, one))
        .isEqualTo("as|4");
    String byId = "select id from sales where id = ?";
    assertThat(database.rows(byId, new Constant(4_294_967_297L, SimpleType.BIGINT))).isEmpty();
    assertThat(database.rows(byId, new Constant(1.5, SimpleType.DOUBLE))).isEmpty();
    assertThat(database.rows(byId, new Constant(null, SimpleType.NULL))).isEmpty();
  }

  @Test
  void aPlanHoldsNoValueOfAParameterOrLiftedLiteral() {
    String first = "select round(1.255, ?) from sales where id > 0 limit 1";
    String second = "select round(1.255, ?) from sales where id > 2 limit 5";
    QueryPlan plan = database.plan(first, true, Database.value(1, SimpleType.INTEGER));

    assertThat(Database.run(plan, second, Database.value(2, SimpleType.INTEGER)))
        .isEqualTo("1.26; 1.26");
    assertThat(Statement.parse(second).shape()).isEqualTo(Statement.parse(first).shape());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '$',
      textBlock =
          """
      select 1 => select 2
      select 1+1 => select 1 + 1
      select a, b from t where a = 1 order by 1 => select a, b from t where a = 1 order by 2
      select a from t where a = 1 group by a + 1 => select a from t where a = 1 group by a + 2
      select a from t where a = 1 => select a from t where a = 1.5
      select a from t where a = 1 => select a from t where a = '1'
      select a from t where a = interval '1 day' => select a from t where a = interval '2 days'
      select a from t where a = 1::decimal(3) => select a from t where a = 1::decimal(4)
      select a from t where a in (select 1) => select a from t where a in (select 2)
      select a from t for '2020-01-01' => select a from t for '2020-01-02'
      """)
  void statementsThatMayPlanOtherwiseHaveOtherShapes(String one, String other) {
    assertThat(Statement.parse(one).shape()).isNotEqualTo(Statement.parse(other).shape());
  }
}
