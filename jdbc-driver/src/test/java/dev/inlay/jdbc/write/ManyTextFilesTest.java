package dev.inlay.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

/** What the text files of one table settle for each other, and what they warn of. */
class ManyTextFilesTest extends WritableLake {
  @Test
  void aDayThatSettlesNothingFollowsTheOthers() throws Exception {
    put("t/2020/04/03/a.csv", "id,seen\n1,03/04/2020\n");
    put("t/2020/04/13/a.csv", "id,seen\n2,13/04/2020\n");

    assertThat(rows("SELECT seen FROM t FOR '2020-04-03'")).containsExactly("2020-04-03");
    assertThat((Throwable) statement.getWarnings()).isNull();
    assertThatThrownBy(() -> rows("FROM 't/2020/04/03/a.csv'")).hasMessageContaining("dateformat");
  }

  @Test
  void anIndexIsStaleOnceTheTableHasAnotherOrder() throws Exception {
    put("t/part-1.csv", "id,seen\n" + "1,03/04/2020\n" + "0,01/01/2020\n".repeat(200));
    put("t/part-2.csv", "id,seen\n2,13/04/2020\n");
    run("CREATE INDEX ON t (seen)");
    assertThat(rows("SELECT id FROM t WHERE seen = DATE '2020-04-03'")).containsExactly("1");

    put("t/part-2.csv", "id,seen\n20,04/13/2020\n");
    run("REFRESH");

    assertThat(rows("SELECT id FROM t WHERE seen = DATE '2020-03-04'")).containsExactly("1");
  }

  @Test
  void filesThatDisagreeAreNeverReadInSilence() throws Exception {
    put("t/part-1.csv", "id,seen\n1,13/04/2020\n");
    assertThat(rows("SELECT seen FROM t")).containsExactly("2020-04-13");
    put("t/part-2.csv", "id,seen\n2,04/14/2020\n");

    assertThat(rows("SELECT seen FROM t")).containsExactly("2020-04-13", "2020-04-14");
    assertThat((Throwable) statement.getWarnings())
        .hasMessageContainingAll("part-1.csv, but the month first", "part-2.csv");

    put("t/part-3.csv", "id,seen\n3,03/04/2020\n");
    run("REFRESH");
    assertThatThrownBy(() -> rows("FROM t")).hasMessageContainingAll("part-3.csv", "ambiguous");
  }

  @Test
  void numbersFollowFilesWithTheirSeparator() throws Exception {
    put("t/part-1.csv", "id;price\n1;12,5\n");
    put("t/part-2.csv", "id;price\n2;1.234\n");
    put("t/part-3.csv", "id,price\n3,1.234\n");

    assertThat(rows("SELECT price FROM t")).containsExactly("12.5", "1234.0", "1.234");
  }

  @Test
  void warnsOfALastRowOfTotals() throws Exception {
    put("t.csv", "id,who,n\r\n1,a,1\r\n2,b,2\r\n,\"Grand Total\",3\r\n,,\r\n");
    put("u.csv", "kind,n\ntotal,1\npart,2\ntotal,3");

    assertThat(rows("SELECT sum(n) FROM t")).containsExactly("6");
    assertThat((Throwable) statement.getWarnings()).hasMessageContaining("'Grand Total'");
    assertThat(rows("SELECT sum(n) FROM u")).containsExactly("6");
    assertThat((Throwable) statement.getWarnings()).isNull();
  }

  @Test
  void aConflictBetweenJsonFilesNamesBothLines() throws Exception {
    put("t/part-1.jsonl", "{}\n{\"a\": {\"b\": [1]}}\n");
    put("t/part-2.jsonl", "{}\n{\"a\": {\"b\": []}}\n{\"a\": {\"b\": [\"x\"]}}\n");

    assertRefused("FROM t")
        .hasMessageContainingAll("a.b[]", "part-1.jsonl, line 2", "part-2.jsonl, line 3");
  }

  @Test
  void optionsChooseTheColumnsThatPathsGive() throws Exception {
    put("t/k=1/a.csv", "v,k\n5,x\n");
    put("t/k=2/b.csv", "v,k\n6,y\n");
    put("u.csv", "filename,v\na,1\n");

    assertThat(rows("FROM read_csv('t', hive_partitioning = false, union_by_name = false)"))
        .containsExactly("5|x", "6|y");
    assertThat(rows("FROM read_csv('t/*/*.csv', filename = true) WHERE filename LIKE '%b.csv'"))
        .singleElement()
        .asString()
        .startsWith("6|2|")
        .endsWith("k=2/b.csv");
    assertRefused("FROM read_csv('u.csv', filename = true)").hasMessageContaining("_file");
  }

  @Test
  void anIndexNeedsNames() {
    assertRefused("COPY (SELECT 1 AS x) TO 't.csv' (HEADER false, INDEX x)")
        .hasMessageContaining("INDEX needs a HEADER");
  }
}
