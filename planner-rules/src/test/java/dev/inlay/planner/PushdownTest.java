package dev.inlay.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.source.ScanAggregate;
import dev.inlay.engine.source.ScanAggregate.Kind;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.TopRows;
import dev.inlay.engine.type.SimpleType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a scan is asked for. {@link Database} also checks that no row depends on it. */
class PushdownTest {
  private final Database database = new Database();

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      select qty + 1 from sales where id > 1 => qty
      select id from (select * from sales order by qty) => id qty
      select region from (select * from sales limit 3) where id > 1 => region id
      select sum(qty) from (select * from sales) group by region order by 1 => region qty
      select 1 from sales => ''
      select id from (select id, qty from sales union all select 1, 2) => id
      select id, n from sales, range(qty) r(n) => id qty
      select addr.city from nest where addr.zip > 0 => addr.City
      select a.zip from (select addr a, id from nest order by id limit 2) => addr.zip id
      select addr, addr.zip from nest => addr addr.zip
      """)
  void onlyWhatIsReadIsReturned(String sql, String outputs) {
    ScanRequest request = database.request(sql.contains("nest") ? "nest" : "sales", sql);
    assertThat(request.outputs().stream().map(output -> request.columns().get(output).name()))
        .containsExactlyInAnyOrderElementsOf(
            outputs.isEmpty() ? List.of() : List.of(outputs.split(" ")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select qty from sales where id = 2",
        "select qty from sales where not id <> 1 + 1",
        "select q from (select id k, qty + 1 q from sales) where k = 2",
        "select qty from (select * from sales order by qty) where id in (2)",
        "with t as (select * from sales where id >= 2) select qty from t where id <= 2",
        "select qty from (select id, qty from sales except select 1, 2) where id = 2",
        "select n from sales, range(qty) r(n) where id = 2",
        "select sum(qty) from sales group by id having id = 2 and sum(qty) > 0"
      })
  void aFilterReachesTheScanAsACondition(String sql) {
    ScanRequest request = database.request("sales", sql);
    Condition.Within leaf = (Condition.Within) request.condition();

    assertThat(request.columns().get(leaf.column()).name()).isEqualTo("id");
    assertThat(leaf.values()).isEqualTo(ValueSet.only(2L));
    assertThat(request.residuals()).isEmpty();
  }

  @Test
  void aParameterPrunesAndTheRestIsResidual() {
    ScanRequest request =
        database.request(
            "nest",
            "select id from nest where addr.zip = ? and id % 2 = 1",
            Database.value(9, SimpleType.INTEGER));
    Condition.Within leaf = (Condition.Within) request.condition();

    assertThat(request.columns().get(leaf.column()).path()).containsExactly(1, 1);
    assertThat(leaf.values()).isEqualTo(ValueSet.only(9L));
    assertThat(request.residuals()).hasSize(1);
  }

  @Test
  void anInnerFilterStillGuardsAnOuterOne() {
    assertThat(
            database.rows(
                "select x from (select 6 / (id - 1) x from sales where id % 10 <> 1) where x > 2"))
        .isEqualTo("6; 3");
  }

  @Test
  void aFilterStaysAboveALimit() {
    ScanRequest request =
        database.request("sales", "select id from (select id from sales limit 2) where id > 1");
    assertThat(request.condition().isAlways()).isTrue();
    assertThat(request.limit()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      select id + 1 from sales where id > 1 limit 2 offset 1 => 3
      select id from sales offset 1 => 9223372036854775807
      select id from sales order by id limit 1 => 9223372036854775807
      select distinct id % 1 from sales limit 1 => 9223372036854775807
      """)
  void aLimitIsPushedWhereTheScansRowsAreThoseKept(String sql, long limit) {
    assertThat(database.request("sales", sql).limit()).isEqualTo(limit);
  }

  @Test
  void aTopNSharesItsBoundWithTheScan() {
    String sql = "select id + 1 from sales order by qty desc, -id limit 2 offset 1";
    QueryPlan planned = database.plan(sql, true);
    Plan plan = planned.bind(Database.environment(sql));
    ScanRequest request = find(plan, Plan.Scan.class).request();
    TopRows top = request.top();

    assertThat(find(plan, Plan.TopN.class).feedback()).isSameAs(top);
    assertThat(request.columns().get(top.column()).name()).isEqualTo("qty");
    assertThat(List.of(top.descending(), top.nullsFirst(), top.count()))
        .isEqualTo(List.of(true, false, 3L));
    assertThat(find(planned.bind(Database.environment(sql)), Plan.TopN.class).feedback())
        .isNotSameAs(top);
  }

  @Test
  void aComputedOrNestedFirstKeyIsNotPushed() {
    assertThat(database.request("sales", "select id from sales order by -qty, id limit 1").top())
        .isNull();
    assertThat(database.request("nest", "select id from nest order by addr limit 1").top())
        .isNull();
  }

  @Test
  void countsAndBoundsArePartial() {
    String sql =
        "select count(*), count(qty), min(day), max(id) + 1, count(1) from sales where id > 1";
    assertThat(database.rows(sql)).isEqualTo("3|2|2024-02-22|5|3");
    assertThat(database.request("sales", sql).aggregates())
        .extracting(ScanAggregate::kind)
        .containsExactly(Kind.COUNT_ROWS, Kind.COUNT, Kind.MIN, Kind.MAX);
    assertThat(database.rows("select count(*), max(id) from sales where id > 9"))
        .isEqualTo("0|NULL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      select region, count(*) from sales group by region order by 1 => true
      select distinct region from sales order by 1 => true
      select id, count(*) from sales group by id order by 1 => false
      select count(*) from sales group by upper(region) order by 1 => false
      select count(distinct region) from sales => false
      select count(*) filter (where id > 1) from sales => false
      select count(*), sum(id) from sales => false
      select max(id + 1) from sales => false
      select count(*) from (select * from sales limit 2) => false
      """)
  void anAggregateIsPushedOnlyIfAllOfItCanBe(String sql, boolean pushed) {
    assertThat(database.request("sales", sql).aggregates().isEmpty()).isNotEqualTo(pushed);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select max(id) from sales where qty > 1",
        "select id from sales where qty % 2 = 0 limit 1",
        "select id from sales order by qty limit 1"
      })
  void withoutPushdownOnlyColumnsAreChosen(String sql) {
    ScanRequest request =
        find(database.plan(sql, false).bind(Database.environment(sql)), Plan.Scan.class).request();

    assertThat(request).isEqualTo(ScanRequest.of(request.columns()));
    assertThat(request.columns()).extracting(ScanColumn::name).containsExactly("id", "qty");
  }

  private static <T extends Plan> T find(Plan plan, Class<T> kind) {
    return kind.isInstance(plan) ? kind.cast(plan) : find(((Plan.Unary) plan).input(), kind);
  }
}
