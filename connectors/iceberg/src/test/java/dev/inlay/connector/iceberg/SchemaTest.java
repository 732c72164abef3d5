package dev.inlay.connector.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.lake.testkit.Queries;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest extends TableTestBase {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void columnsGoByIdAndEachSnapshotHasItsOwn(int format) throws Exception {
    WrittenTable t = create(format, WORDS);
    assertThat(rows()).isEmpty();
    assertThat(sql.rows("SELECT count(*), max(id) FROM t")).containsExactly("0|null");
    t.append(t.row(1, "old"));
    long first = t.snapshotId();
    assertThat(rows()).containsExactly("1|old");
    t.table.updateSchema().deleteColumn("word").renameColumn("id", "n").commit();
    t.table
        .updateSchema()
        .addColumn("word", Types.StringType.get())
        .moveFirst("word")
        .updateColumn("n", Types.LongType.get())
        .commit();
    t.append(t.row("new", 1L << 40));

    assertThat(rows()).containsExactly("new|1099511627776", "null|1");
    assertThat(sql.statement().getWarnings() == null).isTrue();
    assertThat(sql.columns("t")).containsExactly("word VARCHAR", "n BIGINT");
    assertThat(sql.rows("SELECT n FROM t WHERE word IS NULL AND n = 1")).containsExactly("1");
    assertThat(sql.rows("SELECT n FROM t WHERE word = 'old'")).isEmpty();
    assertThat(sql.rows("SELECT id, word FROM t FOR VERSION AS OF " + first))
        .containsExactly("1|old");
  }

  @Test
  void nestedFieldsGoByIdToo() throws Exception {
    StructType pair =
        StructType.of(
            optional(5, "a", Types.IntegerType.get()), optional(6, "b", Types.FloatType.get()));
    StructType item = StructType.of(optional(7, "c", Types.IntegerType.get()));
    WrittenTable t =
        create(
            2,
            new Schema(
                optional(1, "s", pair), optional(2, "l", Types.ListType.ofOptional(4, item))));
    t.append(
        t.row(WrittenTable.record(pair, 1, 2.5f), List.of(WrittenTable.record(item, 3))),
        t.row(null, null));
    t.table
        .updateSchema()
        .renameColumn("s.a", "x")
        .renameColumn("l.element.c", "d")
        .updateColumn("s.b", Types.DoubleType.get())
        .commit();
    t.table
        .updateSchema()
        .renameColumn("s.b", "a")
        .addColumn("l", "c", Types.IntegerType.get())
        .commit();

    assertThat(sql.rows("SELECT t.s.x, t.s.a, t.l[1].d, t.l[1].c FROM t"))
        .containsExactly("1|2.5|3|null", "null|null|null|null");
    assertThat(sql.rows("SELECT count(*) FROM t WHERE t.s.a IS NULL")).containsExactly("1");
    assertThat(sql.rows("SELECT count(*) FROM t WHERE t.s.a = 2.5 AND s IS NOT NULL"))
        .containsExactly("1");
  }

  @Test
  void anInitialDefaultFillsOnlyOlderFiles() throws Exception {
    WrittenTable t = create(3, WORDS);
    t.append(t.row(1, "a"));
    t.table.updateSchema().addColumn("size", Types.IntegerType.get(), Literal.of(7)).commit();
    t.append(t.row(2, "b", null));
    assertThat(rows()).containsExactly("1|a|7", "2|b|null");
    assertThat(sql.rows("SELECT count(size), min(id) FROM t WHERE size = 7"))
        .containsExactly("1|1");
  }

  @Test
  void anImportedFileGoesByTheNameMappingAndItsPartition() throws Exception {
    WrittenTable t = create(2, WORDS, PartitionSpec.builderFor(WORDS).identity("word").build());
    try (Queries writer = new Queries(lake + ";write=true")) {
      writer.statement().execute("COPY (SELECT 5 AS id) TO 'plain.parquet'");
    }
    Path plain = lake.resolve("plain.parquet");
    t.table
        .newAppend()
        .appendFile(
            DataFiles.builder(t.table.spec())
                .withPath(plain.toString())
                .withPartitionPath("word=hive")
                .withFileSizeInBytes(Files.size(plain))
                .withRecordCount(1)
                .build())
        .commit();
    assertThat(rows()).containsExactly("5|hive");
    String mapping = NameMappingParser.toJson(MappingUtil.create(t.table.schema()));
    t.table.updateProperties().set("schema.name-mapping.default", mapping).commit();
    t.table.updateSchema().renameColumn("id", "n").commit();
    assertThat(sql.rows("SELECT n FROM t WHERE upper(word) = 'HIVE'")).containsExactly("5");
  }

  @Test
  void anUnsupportedTypeIsRefusedByName() throws Exception {
    WrittenTable t = create(3, WORDS);
    t.append(t.row(1, "a"));
    t.table.updateSchema().addColumn("nothing", Types.UnknownType.get()).commit();
    assertThat(rows()).containsExactly("1|a|null");
    t.table.updateSchema().addColumn("v", Types.VariantType.get()).commit();
    assertThatThrownBy(this::rows).hasMessageContaining("the type variant for the column v");
    t.table.updateSchema().deleteColumn("v").addColumn("g", Types.GeometryType.crs84()).commit();
    assertThatThrownBy(this::rows).hasMessageContainingAll("geometry", "column g");
  }

  @ParameterizedTest
  @ValueSource(strings = {"timestamp", "timestamp_ns"})
  void aDateMayBecomeATimestamp(String type) throws Exception {
    Schema before = new Schema(WORDS.findField(1), optional(2, "seen", Types.DateType.get()));
    WrittenTable t = create(3, before, PartitionSpec.builderFor(before).month("seen").build());
    LocalDate day = LocalDate.of(2024, 3, 1);
    DataFile march =
        t.append(t.row(1, day), t.row(2, day.plusDays(1)), t.row(3, day.plusMonths(1)));
    t.delete(t.equal(march, List.of("seen"), new Object[] {day}));
    // Iceberg's own updateSchema does not make this change yet.
    String json = TableMetadataParser.toJson(t.current()).replace("\"date\"", '"' + type + '"');
    t.commit(t.current(), TableMetadataParser.fromJson(json));

    assertThat(sql.rows("SELECT id, seen::VARCHAR FROM t ORDER BY 1"))
        .containsExactly("2|2024-03-02 00:00:00", "3|2024-04-01 00:00:00");
    assertThat(sql.rows("SELECT id FROM t WHERE seen = TIMESTAMP '2024-03-02 00:00:00'"))
        .containsExactly("2");
    assertThat(sql.rows("SELECT id FROM t WHERE seen > TIMESTAMP '2024-03-02 00:00:01'"))
        .containsExactly("3");
  }
}
