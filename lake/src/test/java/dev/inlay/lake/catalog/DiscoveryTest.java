package dev.inlay.lake.catalog;

import static dev.inlay.lake.catalog.FakeLake.files;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.index.IndexOptions;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.storage.StorageOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiscoveryTest {
  private final QueryContext context = QueryContext.unlimited(2);
  private FakeLake lake;

  @BeforeEach
  void create(@TempDir Path root) {
    lake = new FakeLake(root);
  }

  @Test
  void namesFilesFoldersAndSchemas() {
    lake.with(
        "People.PQ", "orders/a.pq", "spark.parquet/part-0.pq", "a/b/c/k=1/f.pq", "x.y/z/f.pq");
    lake.with("customer/visits/2020/03/04/f.pq", "years/2020/f.pq", "main/extra/f.pq");

    assertThat(names(lake.open()))
        .containsExactly(
            "a.b.c",
            "customer.visits",
            "People",
            "extra",
            "orders",
            "spark",
            "x.y.z",
            "years.2020");
    for (TableName name : lake.open().tables(context)) {
      assertThat(lake.table(name.schema(), name.name()).name()).isEqualTo(name);
    }
    assertThat(lake.table("A", "B", "C").name()).isEqualTo(new TableName("a.b", "c"));
    assertThat(lake.table("people").name().name()).isEqualTo("People");
    assertThat(files(lake.table("orders", "a"))).containsExactly("a.pq");
    assertThat(lake.table("customer")).isNull();
    assertThat(lake.table("..", "orders")).isNull();
  }

  @Test
  void passesOverWhatIsNotData() {
    lake.with("t/a.pq", "t/000000_0", "t/_b.pq", "t/.c.pq", "t/a.pq.idx", "t/d.pq.gz", "_s/a.pq");
    lake.write("t/empty.pq", "").write("t/README", "words").write("notes.txt", "words");

    assertThat(names(lake.open())).containsExactly("t");
    assertThat(files(lake.table("t"))).containsExactly("000000_0", "a.pq");
    assertThat(lake.table("_s")).isNull();
  }

  @Test
  void settlesClashingNames() {
    lake.with("t/a.pq", "t.pq", "u.csv", "u.pq", "v.pq", "V.pq", "t/archive/b.pq");

    assertThat(names(lake.open()))
        .containsExactly("V", "t", "t.pq", "u", "u.csv", "v", "t.archive");
    assertThat(files(lake.table("t"))).containsExactly("a.pq");
    assertThat(files(lake.table("t.pq"))).containsExactly("t.pq");
    assertThat(files(lake.table("u"))).containsExactly("u.pq");
    assertThat(files(lake.table("v"))).containsExactly("v.pq");
    assertThat(files(lake.table("V"))).containsExactly("V.pq");
  }

  @Test
  void listsUnrelatedFilesAsASchema() {
    lake.write("exports/customers.pq", "PAR1 id name")
        .write("exports/products.pq", "PAR1 id price");
    lake.write("grown/north.pq", "PAR1 id").write("grown/south.pq", "PAR1 ID note");
    lake.write("short/ab.pq", "PAR1 x").write("short/abc.pq", "PAR1 y");
    lake.write("digits/jan1.pq", "PAR1 x").write("digits/feb.pq", "PAR1 y");

    assertThat(names(lake.open()))
        .containsExactly("exports.customers", "exports.products", "digits", "grown", "short");
  }

  @Test
  void listingOpensOnlyTheFilesThatDecideAWantedName() {
    lake.with("one.pq", "parts/part-0.pq", "parts/part-1.pq", "hive/k=1/a.pq", "hive/k=2/b.pq");
    lake.write("exports/customers.pq", "PAR1 id name").write("exports/items.pq", "PAR1 id price");
    lake.write("exports/zones.pq", "PAR1 code");

    assertThat(lake.open().tables(table -> table.name().equals("parts"), context)).hasSize(1);
    assertThat(lake.described).isEmpty();

    assertThat(names(lake.open())).hasSize(6);
    assertThat(lake.described).containsExactly("customers.pq", "items.pq");
  }

  @Test
  void aWantedNameIsListedAsItIsAmongAllTheOthers() {
    lake.with("t/a.pq", "t.pq", "u.csv", "u.pq", "v.pq", "V.pq", "t/archive/b.pq", "main/x/f.pq");
    lake.write("exports/customers.pq", "PAR1 id name").write("exports/items.pq", "PAR1 id price");
    lake.write("grown/north.pq", "PAR1 id").write("grown/south.pq", "PAR1 id note");

    for (TableName name : lake.open().tables(context)) {
      assertThat(lake.open().tables(name::equals, context)).containsExactly(name);
    }
    for (TableName absent :
        List.of(new TableName("main", "exports"), new TableName("grown", "north"))) {
      assertThat(lake.open().tables(absent::equals, context)).isEmpty();
    }
  }

  @Test
  void aLocationMayBeOneTable() {
    lake.with("one.pq", "parts/part-0003.pq", "hive/k=1/f.pq", "dated/2020-03-04/f.pq");
    lake.with("tpch/part.pq", "mixed/part-1.pq", "mixed/orders/f.pq");

    for (String name : List.of("one.pq", "parts", "hive", "dated")) {
      Lake inside = lake.open(name, LakeOptions.DEFAULTS);
      String table = name.replace(".pq", "");
      assertThat(names(inside)).containsExactly(table);
      assertThat(files(inside.table(List.of(table), context))).hasSize(1);
    }
    assertThat(names(lake.open("tpch", LakeOptions.DEFAULTS))).containsExactly("part");
    assertThat(names(lake.open("mixed", LakeOptions.DEFAULTS))).containsExactly("orders", "part-1");
  }

  @Test
  void knowsThePartsOfManyWriters() {
    lake.with("unload/data_0_1_2.snappy.pq", "unload/0000_part_00.pq", "unload/data_7.pq");
    lake.with("yearly/data_2020.pq");

    assertThat(names(lake.open("unload", LakeOptions.DEFAULTS))).containsExactly("unload");
    assertThat(names(lake.open("yearly", LakeOptions.DEFAULTS))).containsExactly("data_2020");
  }

  @Test
  void looksPastASampleOfCorruptFiles() {
    lake.write("t/1.pq", "junk").with("t/2.pq").write("t/3.pq", "junk");
    Lake skipping =
        lake.open(
            "",
            new LakeOptions(
                2, Duration.ZERO, true, false, StorageOptions.NONE, IndexOptions.DEFAULTS));

    assertThat(skipping.table(List.of("t"), context).columns())
        .extracting(Field::name)
        .containsExactly("id");
  }

  @Test
  void refusesManagedFoldersWithoutHidingOthers() {
    lake.with("delta/_delta_log/0.json", "delta/f.pq", "stream/k=1/_spark_metadata/0");
    lake.with("ice/metadata/v1.metadata.json", "ice/data/f.pq", "plain/metadata/f.pq", "sound.pq");
    lake.write("broken/north.pq", "junk").with("broken/south.pq");

    assertThat(names(lake.open()))
        .containsExactly("broken", "delta", "ice", "sound", "stream", "plain.metadata");
    assertThatThrownBy(() -> lake.table("delta")).hasMessageContaining("Delta Lake");
    assertThatThrownBy(() -> lake.table("delta", "f")).hasMessageContaining("Delta Lake");
    assertThatThrownBy(() -> lake.table("ice", "data")).hasMessageContaining("Iceberg");
    assertThatThrownBy(
            () -> lake.open("ice/data", LakeOptions.DEFAULTS).table(List.of("f"), context))
        .hasMessageContaining("Iceberg");
    assertThatThrownBy(() -> lake.table("stream")).hasMessageContaining("_spark_metadata");
    assertThatThrownBy(() -> lake.table("broken")).hasMessageContaining("north.pq");
    assertThat(lake.table("sound")).isNotNull();
  }

  @Test
  void neverDropsAnotherFormatInSilence() {
    lake.with("logs.jsonl.gz", "t/k=1/a.pq", "t/k=1/a.csv", "t/k=2/b.orc");
    LakeTable table = lake.table("t");

    List<DataFile> files = files(table, keys -> true, context);

    assertThat(files).extracting(file -> file.file().name()).containsExactly("a.pq", "b.orc");
    assertThat(context.warnings().messages()).singleElement().asString().contains("a.csv", "k=1");
    assertThatThrownBy(
            () -> files.get(1).format().describe(files.get(1).file(), QueryContext.unlimited(1)))
        .hasMessageContaining("b.orc");
    assertThatThrownBy(() -> lake.table("logs")).hasMessageContaining("logs.jsonl.gz, line 1");
  }

  @Test
  void looksAtOneTableOnlyAndKeepsItsSchema() {
    Lake opened = lake.with("t/a.pq", "other/k=1/b.pq", "third.pq").open();
    LakeTable table = opened.table(List.of("t"), context);
    long listed = context.counters().get(Counter.FOLDERS_LISTED);
    lake.write("t/b.pq", "PAR1 id note");

    assertThat(lake.described).containsExactly("a.pq");
    assertThat(listed).isEqualTo(3);
    assertThat(opened.table(List.of("MAIN", "T"), context)).isSameAs(table);
    assertThat(files(table)).containsExactly("a.pq", "b.pq");
    opened.refresh();
    assertThat(opened.table(List.of("t"), context).columns()).hasSize(2);
  }

  @Test
  void samplesTheFootersOfALargeTable() {
    for (int i = 100; i < 200; i++) {
      lake.write("t/" + i + ".pq", "PAR1 c" + i);
    }

    List<Field> columns =
        lake.open(
                "",
                new LakeOptions(
                    34, Duration.ZERO, false, false, StorageOptions.NONE, IndexOptions.DEFAULTS))
            .table(List.of("t"), context)
            .columns();

    assertThat(columns)
        .extracting(Field::name)
        .isEqualTo(IntStream.range(0, 34).mapToObj(i -> "c" + (100 + 3 * i)).toList());
    assertThat(lake.described).hasSize(34);
  }

  private List<String> names(Lake opened) {
    return opened.tables(context).stream().map(TableName::toString).toList();
  }
}
