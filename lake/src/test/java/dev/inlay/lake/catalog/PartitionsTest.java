package dev.inlay.lake.catalog;

import static dev.inlay.lake.catalog.FakeLake.files;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.condition.Verdict;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.layout.DateKeys;
import dev.inlay.lake.layout.FileListing;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionsTest {
  private static final String DAY = "t/year_2020/month_03/day_04/";

  private final QueryContext context = QueryContext.unlimited(3);
  private FakeLake lake;

  @BeforeEach
  void create(@TempDir Path root) {
    lake = new FakeLake(root);
  }

  @Test
  void typesHiveKeysByAllTheirValues() {
    lake.with("t/n=-2/d=2024-02-29/s=007/big=9223372036854775808/bad=2023-02-29/a.pq");
    lake.with("t/N=05/d=__HIVE_DEFAULT_PARTITION__/s=1e3/big=1/bad=2023-02-28/b.pq");
    lake.write("t/n=empty/_SUCCESS", "");
    LakeTable table = lake.table("t");

    assertThat(table.columns())
        .hasToString("[id INTEGER, N BIGINT, d DATE, s VARCHAR, big VARCHAR, bad VARCHAR]");
    assertThat(files(table))
        .containsExactly(
            "b.pq [5, null, 1e3, 1, 2023-02-28]",
            "a.pq [-2, 2024-02-29, 007, 9223372036854775808, 2023-02-29]");
    assertThat(table.dateKeys()).isEqualTo(new DateKeys.Date(2, -1));
  }

  @Test
  void decodesEscapesOnce() {
    lake.with("t/p=50%2525/f.pq", "t/p=9%/f.pq", "t/p=Z%C3%BC+%2f/f.pq", "t/p=/f.pq");

    assertThat(files(lake.table("t")))
        .containsExactly("f.pq []", "f.pq [50%25]", "f.pq [9%]", "f.pq [Zü+/]");
  }

  @Test
  void allowsUnevenDepthAndLetsThePathWin() {
    lake.with("t/a=1/c=3/x.pq", "t/a=2/b=2/c=4/bucket/y.pq", "t/a=3/a=4/z.pq");
    lake.write("t/top.pq", "PAR1 A:VARCHAR id");
    LakeTable table = lake.table("t");

    assertThat(table.columns()).hasToString("[id INTEGER, a BIGINT, b BIGINT, c BIGINT]");
    assertThat(files(table))
        .containsExactly(
            "x.pq [1, null, 3]",
            "y.pq [2, 2, 4]",
            "z.pq [3, null, null]",
            "top.pq [null, null, null]");
    assertThat(select(table, 1, ValueSet.ONLY_NULL)).containsExactly("x.pq", "z.pq", "top.pq");
    assertThat(select(table, 2, ValueSet.only(4L))).containsExactly("y.pq");
    assertThat(table.dateKeys()).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"k=text/f.pq", "k=2/new=1/f.pq", "k=2/2020-03-04/f.pq"})
  void reportsAFolderThatNoLongerFits(String added) {
    LakeTable table = lake.with("t/k=1/f.pq").table("t");
    lake.with("t/" + added);

    assertThatThrownBy(() -> select(table, 0, ValueSet.only(2L)))
        .hasMessageContaining(added)
        .hasFieldOrPropertyWithValue("code", ErrorCode.SCHEMA_CHANGED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"year_2020/month_03/day_04", "2020/03/04", "2020-03-04", "2020/2020-03-04"})
  void readsEverySpellingOfADay(String day) {
    LakeTable table = lake.with("t/" + day + "/f.pq").table("t");

    assertThat(table.columns()).hasToString("[id INTEGER, partition_date DATE]");
    assertThat(files(table)).containsExactly("f.pq [2020-03-04]");
  }

  @Test
  void addsHoursAfterHiveKeys() {
    lake.with("t/r=eu/2020/03/04/23/a.pq", "t/r=eu/2020/03/05/b.pq", "t/r=eu/2020/02/30/c.pq");
    lake.with("t/r=us/year_2020/month_03/day_04/by_hour/hour=09/d.pq");
    LakeTable table = lake.table("t");

    assertThat(files(table))
        .containsExactly(
            "c.pq [eu, null, null]",
            "a.pq [eu, 2020-03-04, 23]",
            "b.pq [eu, 2020-03-05, null]",
            "d.pq [us, 2020-03-04, 9]");
    assertThat(table.dateKeys()).isEqualTo(new DateKeys.Date(2, 3));
    assertThat(select(table, 1, ValueSet.ONLY_NULL)).containsExactly("c.pq");
    assertThat(select(table, 2, ValueSet.only(9L))).containsExactly("d.pq");
  }

  @Test
  void findsYearMonthAndDayKeys() {
    assertThat(lake.with("t/r=eu/Year=2020/month=03/day=4/f.pq").table("t").dateKeys())
        .isEqualTo(new DateKeys.YearMonthDay(2, 3, 4));
  }

  @Test
  void opensOnlyTheGreatestCompleteFrame() {
    lake.with(DAY + "as_at_1/old.pq", DAY + "as_at_2/read.pq", DAY + "as_at_3/ignored.pq");
    lake.with(DAY + "as_at_4/open.pq", DAY + "loose.pq", DAY + "BACKOUT/out.pq");
    for (int frame = 1; frame <= 3; frame++) {
      lake.write(DAY + "as_at_" + frame + "/frame.complete", "");
    }
    lake.write(DAY + "as_at_3/frame.ignore", "");
    LakeTable table = lake.table("t");

    assertThat(lake.described).containsExactly("read.pq");
    assertThat(files(table)).containsExactly("read.pq [2020-03-04]");
    lake.write(DAY + "as_at_5/frame.complete", "");
    assertThat(files(table)).isEmpty();
    assertThat(lake.table("t").columns()).hasToString("[partition_date DATE]");
  }

  @Test
  void listsOnlyTheFoldersOfTheWantedDay() {
    for (int i = 0; i < 800; i += 7) {
      LocalDate day = LocalDate.of(2019, 1, 1).plusDays(i);
      lake.with("t/" + day.toString().replace('-', '/') + "/" + day + ".pq");
    }
    ValueSet wanted = ValueSet.only(LocalDate.of(2019, 12, 31).toEpochDay());

    assertThat(select(lake.table("t"), 0, wanted)).containsExactly("2019-12-31.pq");
    assertThat(context.counters().get(Counter.FOLDERS_LISTED)).isEqualTo(4);
  }

  @Test
  void listsAWideTableInOrderAndOnlyALittleAhead() {
    List<String> names = new ArrayList<>();
    for (int i = 1000; i < 2500; i++) {
      // One parent is larger than a task may finish.
      lake.with("t/a=" + (i < 2000 ? i : 2000) + "/b=" + i + "/" + i + ".pq");
      names.add(i + ".pq");
    }
    LakeTable table = lake.table("t");

    assertThat(select(table, 0, ValueSet.ALL)).isEqualTo(names);
    QueryContext early = QueryContext.unlimited(2);
    FileListing listing = FakeLake.layout(table).list(keys -> true, early);
    for (int i = 0; i < 40; i++) {
      assertThat(listing.next().file().name()).isEqualTo(names.get(i));
    }
    listing.close();
    assertThat(listing.next()).isNull();
    assertThat(early.counters().get(Counter.FOLDERS_LISTED)).isLessThan(500);
    context.cancellation().cancel();
    assertThatThrownBy(() -> select(table, 0, ValueSet.ALL)).hasMessageContaining("cancelled");
  }

  @Test
  void aTableOfOneFileCostsOneRequest() {
    assertThat(files(lake.with("t.pq").table("t"), keys -> true, context)).hasSize(1);
    assertThat(context.counters().get(Counter.REQUESTS)).isEqualTo(1);
  }

  private List<String> select(LakeTable table, int key, ValueSet wanted) {
    return files(table, keys -> wanted.judge(keys.get(key)) != Verdict.NO_ROWS, context).stream()
        .map(file -> file.file().name())
        .toList();
  }
}
