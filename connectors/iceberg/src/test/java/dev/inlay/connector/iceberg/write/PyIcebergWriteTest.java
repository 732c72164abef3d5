package dev.inlay.connector.iceberg.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** pyiceberg reads what COPY wrote. */
@Tag("slow")
@EnabledIfEnvironmentVariable(named = "INLAY_PYICEBERG", matches = ".+")
class PyIcebergWriteTest extends InWarehouse {
  @Test
  void readsEveryTypeAndPrunesByTheBounds() throws Exception {
    warehouse.copy(EVERY_TYPE, "types");
    warehouse.copy("SELECT CAST('2024-02-29 01:02:03.123456789' AS TIMESTAMP(9)) AS seen", "nanos");
    warehouse.copy("SELECT unnest(['a/b', '50%', NULL]) AS k", "keys", "PARTITION_BY (k)");
    for (int file = 0; file < 3; file++) {
      warehouse.copy(
          """
          SELECT n AS id, 'w' || (1000 + n) AS word, CAST(n AS DOUBLE) AS ratio,
            CAST(n AS DECIMAL(30,2)) AS price, DATE '1970-01-01' + CAST(n AS INTEGER) AS born, {'x': n} AS place
          FROM range(%s, %s) r(n)
          """
              .formatted(file * 300, file * 300 + 300),
          "ranges",
          "APPEND");
    }

    assertThat(
            python(
                """
                for row in load('types').scan().to_arrow().to_pylist():
                    print('|'.join(map(str, row.values())))
                print(load('nanos').scan().to_arrow()['seen'][0].value)
                print(load('keys').scan("k = 'a/b' or k is null").to_arrow().sort_by('k')['k'].to_pylist())
                for condition in ["id = 450", "word = 'w1450'", "ratio > 898", "price = 450.00",
                                  "born = '1970-01-02'", "place.x < 1", "id > 899", "id is null"]:
                    scan = load('ranges').scan(condition)
                    print(len(list(scan.plan_files())), len(scan.to_arrow()))
                """))
        .containsExactly(
            "0|True|-8|300|5000000000|1.5|-2.25|-1.25|123456789012.5|-12345678901234567890123456789.125|千尋|b'ab'"
                + "|f79c3e09-677c-4bbd-a479-3f349cb785e7|1969-12-31|10:11:12.000013|1969-12-31 23:59:59.999999"
                + "|2024-02-29 01:02:03+00:00|[1, None]|[('k', [datetime.time(1, 2, 3)])]|{'x': 1, 'inner': {'y': 'z'}}",
            String.join("|", Collections.nCopies(20, "None")),
            "1709168523123456789",
            "['a/b', None]",
            "1 1",
            "1 1",
            "1 1",
            "1 1",
            "1 1",
            "1 1",
            "0 0",
            "0 0");
  }

  @Test
  void readsAndExtendsItsOwnTableAfterAnAppend() throws Exception {
    String catalog =
        """
        import pyarrow as pa
        from pyiceberg.catalog.sql import SqlCatalog
        catalog = SqlCatalog('test', uri='sqlite:///catalog.db')
        """;
    python(
        catalog
            + """
            catalog.create_namespace('n')
            rows = pa.table({'id': [1], 'old': ['a']})
            table = catalog.create_table('n.t', rows.schema, location='file://' + os.path.abspath('t'))
            table.update_spec().add_identity('id').commit()
            table.append(rows)
            table.update_schema().rename_column('old', 'name').commit()
            """);

    warehouse.copy("SELECT 'b' AS name, 2 AS id", "t", "APPEND");

    assertThat(warehouse.warnings()).singleElement().asString().contains("through a catalog");
    assertThat(
            python(
                catalog
                    + """
                    catalog.drop_table('n.t')
                    table = catalog.register_table('n.t', load('t').metadata_location)
                    table.append(pa.table({'id': [3], 'name': ['c']}))
                    print(table.scan().to_arrow().sort_by('id')['name'].to_pylist())
                    """))
        .containsExactly("['a', 'b', 'c']");
    assertThat(warehouse.query("FROM t ORDER BY id")).containsExactly("1|a", "2|b", "3|c");
  }

  /** The lines that a script prints. It runs in the warehouse. */
  private List<String> python(String script) throws Exception {
    String start =
        """
        import os
        from pyiceberg.table import StaticTable
        def load(name): return StaticTable.from_metadata(os.path.abspath(name))
        """;
    Process process =
        new ProcessBuilder(
                System.getenv("INLAY_PYICEBERG"),
                "-X",
                "utf8",
                "-W",
                "ignore",
                "-c",
                start + script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output.lines().toList();
  }
}
