package dev.inlay.connector.iceberg.write;

import static org.apache.iceberg.expressions.Expressions.alwaysTrue;
import static org.apache.iceberg.expressions.Expressions.equal;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** APPEND and OVERWRITE, mostly on tables that Iceberg's library has made. */
class ExistingTableTest extends InWarehouse {
  private static final Schema SCHEMA =
      new Schema(
          required(1, "id", Types.LongType.get()),
          optional(2, "name", Types.StringType.get()),
          optional(3, "seen", Types.TimestampType.withoutZone()),
          optional(4, "ratio", Types.DoubleType.get()),
          optional(5, "pair", Types.FixedType.ofLength(2)),
          optional(
              6,
              "place",
              Types.StructType.of(
                  required(7, "x", Types.IntegerType.get()),
                  optional(8, "y", Types.DecimalType.of(20, 2)))),
          optional(
              9,
              "prices",
              Types.MapType.ofRequired(10, 11, Types.LongType.get(), Types.DecimalType.of(9, 2))));

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void columnsPairByNameAndWiden(int version) throws Exception {
    create(PartitionSpec.unpartitioned(), version)
        .updateSchema()
        .renameColumn("name", "label")
        .moveFirst("ratio")
        .commit();

    warehouse.copy(
        "SELECT MAP {1: 2.5} AS prices, {'Y': 3, 'x': 4} AS place, 'a' AS LABEL, 1.5 AS ratio, 7 AS id, CAST('ab' AS VARBINARY) AS pair",
        "t",
        "APPEND");
    warehouse.copy("SELECT 8 AS id, NULL AS place", "t", "APPEND");

    assertThat(warehouse.query("SELECT * EXCLUDE (pair) FROM t ORDER BY id"))
        .containsExactly(
            "1.5|7|a|null|{\"x\":4,\"y\":3.00}|{\"1\":2.50}", "null|8|null|null|null|null");
    assertThat(warehouse.read("t", equal("label", "a")))
        .singleElement()
        .satisfies(row -> assertThat(row.getField("pair")).isEqualTo(new byte[] {'a', 'b'}));
    assertThat(warehouse.warnings()).isEmpty();
    assertThat(folder.resolve("t/metadata/.version-hint.text.crc")).doesNotExist();
  }

  @Test
  void aMissingColumnGetsItsWriteDefault() throws Exception {
    create(PartitionSpec.unpartitioned(), 3)
        .updateSchema()
        .addRequiredColumn("size", Types.IntegerType.get(), Literal.of(1))
        .commit();
    warehouse.load("t").updateSchema().updateColumnDefault("size", Literal.of(2)).commit();
    warehouse.copy("SELECT 7 AS id", "t", "APPEND");

    assertThat(warehouse.query("SELECT size FROM t")).containsExactly("2");
  }

  @Test
  void rowsFollowEveryTransform() throws Exception {
    Table table =
        create(
            PartitionSpec.builderFor(SCHEMA)
                .bucket("id", 16)
                .truncate("name", 2)
                .hour("seen")
                .identity("place.x")
                .truncate("place.y", 100)
                .identity("pair")
                .identity("ratio")
                .build(),
            1);
    table.updateSpec().removeField("ratio").addField(Expressions.month("seen")).commit();

    warehouse.copy(
        "SELECT 34 AS id, '千尋の' AS name, TIMESTAMP '1969-12-31 22:30:00' AS seen, {'x': 4, 'y': 10.65} AS place, CAST('ab' AS VARBINARY) AS pair, 1.5 AS ratio",
        "t",
        "APPEND");
    warehouse.copy("SELECT n AS id FROM range(100, 400) r(n)", "t", "APPEND");

    var partition = warehouse.plan("t", equal("id", 34L)).get(0).partition();
    // The specification gives 2017239379 as the hash of 34.
    assertThat(IntStream.range(0, 8).mapToObj(i -> partition.get(i, Object.class)))
        .containsExactly(
            2017239379 % 16,
            "千尋",
            -2,
            4,
            new BigDecimal("10.00"),
            ByteBuffer.wrap(new byte[] {'a', 'b'}),
            null,
            -1);
    assertThat(warehouse.plan("t", alwaysTrue())).hasSize(17);
    assertThat(warehouse.read("t", equal("id", 250L))).hasSize(1);
    assertThat(warehouse.query("SELECT ratio FROM t WHERE id = 34")).containsExactly("1.5");
  }

  @Test
  void overwriteIsOneSnapshot() throws Exception {
    warehouse.copy("SELECT n AS id, n % 2 AS k FROM range(4) r(n)", "t", "PARTITION_BY (k)");
    long first = warehouse.load("t").currentSnapshot().snapshotId();

    assertThat(
            warehouse.copy(
                "SELECT id * 10 AS id, k FROM t WHERE k = 1", "t", "OVERWRITE", "PARTITION_BY (k)"))
        .isEqualTo(2);
    assertThat(warehouse.query("SELECT id FROM t ORDER BY id")).containsExactly("10", "30");
    assertThat(warehouse.query("SELECT count(*) FROM t FOR VERSION AS OF " + first))
        .containsExactly("4");

    warehouse.copy("FROM t WHERE false", "t", "APPEND");
    warehouse.copy("FROM t WHERE false", "t", "OVERWRITE");
    assertThat(warehouse.query("FROM t")).isEmpty();
    assertThat(warehouse.load("t").snapshots())
        .extracting(Snapshot::operation)
        .containsExactly("append", "overwrite", "delete");
  }

  @Test
  void aCatalogsTableKeepsItsNamesAndWarns() throws Exception {
    warehouse.copy("SELECT 1 AS id", "t");
    Path metadata = folder.resolve("t/metadata");
    Files.move(metadata.resolve("v1.metadata.json"), metadata.resolve("00007-abc.metadata.json"));
    Files.delete(metadata.resolve("version-hint.text"));

    warehouse.copy("SELECT 2 AS id", "t", "APPEND");

    String hint = Files.readString(metadata.resolve("version-hint.text"));
    assertThat(hint).startsWith("00008-");
    assertThat(metadata.resolve(hint + ".metadata.json")).exists();
    assertThat(warehouse.warnings())
        .singleElement()
        .asString()
        .contains("still points to 00007-abc");
    assertThat(warehouse.query("FROM t ORDER BY id")).containsExactly("1", "2");
  }

  @Test
  void metadataIsCompressedIfTheTableAsks() throws Exception {
    warehouse.copy("SELECT 1 AS id", "t");
    warehouse.load("t").updateProperties().set("write.metadata.compression-codec", "gzip").commit();

    warehouse.copy("SELECT 2 AS id", "t", "APPEND");

    assertThat(folder.resolve("t/metadata/v3.gz.metadata.json")).exists();
    assertThat(warehouse.read("t", alwaysTrue())).hasSize(2);
  }

  @Test
  void aMovedTableStaysWhole() throws Exception {
    warehouse.copy("SELECT 1 AS id", "t");
    Files.move(folder.resolve("t"), folder.resolve("u"));
    warehouse.copy("SELECT 2 AS id", "u", "APPEND");
    Files.move(folder.resolve("u"), folder.resolve("v"));

    assertThat(warehouse.warnings()).singleElement().asString().contains("records its location as");
    assertThat(warehouse.query("FROM v ORDER BY id")).containsExactly("1", "2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT 1 AS id                                     | t        | COMPRESSION none          | already exists
          SELECT 1 AS id                                     | t/data/x | APPEND                    | Iceberg
          SELECT 1 AS id                                     | t        | APPEND, PARTITION_BY (id) | is not partitioned
          SELECT 1 AS id, 2 AS nmae                          | t        | APPEND                    | no column 'nmae'
          SELECT 1 AS id, {'x': 1, 'z': 1} AS place          | t        | APPEND                    | no column 'place.z'
          SELECT 'a' AS name                                 | t        | OVERWRITE                 | is required
          SELECT unnest([1, NULL]) AS id                     | t        | APPEND                    | id cannot store NULL
          SELECT 1 AS id, MAP {1: NULL} AS prices            | t        | APPEND                    | cannot store NULL
          SELECT 1.5 AS id                                   | t        | APPEND                    | does not hold every DECIMAL
          SELECT 1 AS id, CAST(1 AS BIGINT) AS ratio         | t        | APPEND                    | does not hold every BIGINT
          SELECT 1 AS id, CAST(NULL AS TIMESTAMP(9)) AS seen | t        | APPEND                    | every TIMESTAMP(9)
          SELECT 1 AS id, CAST('abc' AS VARBINARY) AS pair   | t        | APPEND                    | pair cannot store
          """)
  void aRefusalChangesNothing(String query, String table, String options, String message)
      throws Exception {
    create(PartitionSpec.unpartitioned(), 2);
    List<Path> before = warehouse.contents();

    assertThatThrownBy(() -> warehouse.copy(query, table, options)).hasMessageContaining(message);
    assertThat(warehouse.contents()).isEqualTo(before);
  }

  private Table create(PartitionSpec spec, int version) {
    return Warehouse.TABLES.create(
        SCHEMA,
        spec,
        Map.of("format-version", Integer.toString(version)),
        "file:" + warehouse.path("t"));
  }
}
