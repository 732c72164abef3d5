package dev.inlay.connector.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.connector.iceberg.storage.TablePaths;
import dev.inlay.lake.testkit.Queries;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeletesTest extends TableTestBase {
  @ParameterizedTest
  @ValueSource(strings = {"positions", "vector", "equal"})
  void everyShortcutLeavesOutDeletedRows(String kind) throws Exception {
    WrittenTable t = create(kind.equals("vector") ? 3 : 2, WORDS);
    t.table.updateProperties().set("write.parquet.row-group-size-bytes", "1").commit();
    DataFile file =
        t.append(
            IntStream.range(0, 350).mapToObj(i -> t.row(i, "w" + i % 7)).toArray(Record[]::new));
    assertThat(file.splitOffsets()).hasSizeGreaterThan(2);
    long before = t.snapshotId();
    long[] gone = LongStream.range(0, 350).filter(i -> i < 102 || i == 250 || i == 349).toArray();
    t.delete(
        switch (kind) {
          case "positions" -> t.positions(List.of(file), gone);
          case "vector" -> t.vector(file, gone);
          default ->
              t.equal(
                  file,
                  List.of("id"),
                  LongStream.of(gone)
                      .mapToObj(id -> new Object[] {(int) id})
                      .toArray(Object[][]::new));
        });

    assertThat(rows())
        .isEqualTo(
            IntStream.range(102, 349)
                .filter(i -> i != 250)
                .mapToObj(i -> i + "|w" + i % 7)
                .toList());
    assertThat(sql.rows("SELECT count(*) FROM t")).containsExactly("246");
    assertThat(sql.rows("SELECT count(word), min(id), max(id) FROM t"))
        .containsExactly("246|102|348");
    assertThat(sql.rows("SELECT count(*) FROM t WHERE id >= 200")).containsExactly("148");
    assertThat(sql.rows("SELECT id FROM t LIMIT 2")).containsExactly("102", "103");
    assertThat(sql.rows("SELECT id FROM t LIMIT 1 OFFSET 148")).containsExactly("251");
    assertThat(sql.rows("SELECT id FROM t ORDER BY id LIMIT 1")).containsExactly("102");
    assertThat(sql.rows("SELECT id FROM t ORDER BY id DESC LIMIT 1")).containsExactly("348");
    assertThat(sql.rows("SELECT word FROM t WHERE id IN (250, 251)")).containsExactly("w6");
    assertThat(sql.rows("SELECT count(*) FROM t FOR VERSION AS OF " + before))
        .containsExactly("350");
  }

  @Test
  void aCommitDeletesItsOwnRowsByPositionButNotByValue() throws Exception {
    WrittenTable t = create(2, WORDS);
    DataFile old = t.append(t.row(1, "old"), t.row(2, "old"), t.row(null, "old"), t.row(4, "old"));
    DataFile fresh = t.write(null, List.of(t.row(1, "new"), t.row(2, "new")));
    t.table
        .newRowDelta()
        .addRows(fresh)
        .addDeletes(t.equal(old, List.of("id"), new Object[] {1}, new Object[] {null}))
        .addDeletes(t.positions(List.of(old, fresh), 1))
        .commit();
    t.append(t.row(null, "later"));
    assertThat(rows()).containsExactly("1|new", "4|old", "null|later");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1GB", "4MB"})
  void eachOfManyFilesOfValuesDeletesOnlyOlderRows(String memory) throws Exception {
    WrittenTable t = create(2, WORDS);
    DataFile first = t.append(t.row(-1, "kept"), t.row(0, "replaced"), t.row(20_000, "kept"));
    int commits = 8;
    int each = 4000;
    // Each commit replaces half of the rows of the one before it.
    for (int commit = 0; commit < commits; commit++) {
      String word = "v" + commit;
      int from = commit * each / 2;
      List<Integer> ids = IntStream.range(from, from + each).boxed().toList();
      Object[][] keys = ids.stream().map(id -> new Object[] {id}).toArray(Object[][]::new);
      t.table
          .newRowDelta()
          .addRows(t.write(null, ids.stream().map(id -> t.row(id, word)).toList()))
          .addDeletes(t.equal(first, List.of("id"), keys))
          .commit();
    }
    try (Queries limited = new Queries(lake + ";memory_limit=" + memory)) {
      assertThat(limited.rows("SELECT word, count(*), min(id) FROM t GROUP BY 1 ORDER BY 1"))
          .containsExactly(
              "kept|2|-1",
              "v0|2000|0",
              "v1|2000|2000",
              "v2|2000|4000",
              "v3|2000|6000",
              "v4|2000|8000",
              "v5|2000|10000",
              "v6|2000|12000",
              "v7|4000|14000");
    }
  }

  @Test
  void aSkippedFileTakesItsVectorWithIt() throws Exception {
    WrittenTable t = create(3, WORDS);
    DataFile damaged = t.append(t.row(1, "a"), t.row(2, "b"));
    t.append(t.row(3, "c"));
    t.delete(t.vector(damaged, 1));
    Files.write(
        Path.of(TablePaths.plain(damaged.location())), new byte[(int) damaged.fileSizeInBytes()]);
    try (Queries skipping = new Queries(lake + ";skip_corrupt_files=true")) {
      assertThat(skipping.rows("SELECT id FROM t")).containsExactly("3");
    }
  }

  @Test
  void aVectorTakesThePlaceOfEarlierPositions() throws Exception {
    WrittenTable t = create(2, WORDS);
    DataFile first = t.append(t.row(1, "a"), t.row(2, "b"), t.row(3, "c"));
    DataFile second = t.append(t.row(4, "d"), t.row(5, "e"));
    t.delete(t.positions(List.of(first, second), 0));
    t.table.updateProperties().set("format-version", "3").commit();
    t.delete(t.vector(first, 0, 2));
    assertThat(rows()).containsExactly("2|b", "5|e");
  }

  @Test
  void valuesAreDeletedInTheirPartitionUnlessTheSpecHasNone() throws Exception {
    WrittenTable t = create(2, WORDS, PartitionSpec.builderFor(WORDS).identity("word").build());
    DataFile inA = t.append(t.row(1, "a"), t.row(1, "b"), t.row(2, "a"), t.row(2, "b"));
    t.delete(t.equal(inA, List.of("id"), new Object[] {1}));
    assertThat(rows()).containsExactlyInAnyOrder("1|b", "2|a", "2|b");
    t.table.updateSpec().removeField("word").commit();
    t.delete(t.equal(t.append(t.row(3, "c")), List.of("id"), new Object[] {2}));
    assertThat(rows()).containsExactly("1|b", "3|c");
    assertThat(sql.rows("SELECT id FROM t WHERE word = 'b'")).containsExactly("1");
    t.table.updateSchema().deleteColumn("word").commit();
    assertThat(rows()).containsExactly("1", "3");
  }

  @Test
  void keysMayBeNestedPromotedOrDropped() throws Exception {
    StructType point =
        StructType.of(
            optional(4, "x", Types.IntegerType.get()), optional(5, "y", Types.IntegerType.get()));
    WrittenTable t =
        create(2, new Schema(WORDS.findField(1), WORDS.findField(2), optional(3, "p", point)));
    DataFile file =
        t.append(
            IntStream.range(0, 5)
                .mapToObj(i -> t.row(i, "w" + i, WrittenTable.record(point, i, -i)))
                .toArray(Record[]::new));
    DeleteFile nested =
        t.equal(
            file,
            List.of("p.x", "p.y"),
            new Object[] {WrittenTable.record(point, 1, -1)},
            new Object[] {WrittenTable.record(point, 4, 4)});
    t.delete(
        nested,
        t.equal(file, List.of("word"), new Object[] {"w2"}),
        t.equal(file, List.of("id"), new Object[] {3}));
    t.table
        .updateSchema()
        .deleteColumn("word")
        .deleteColumn("p.y")
        .updateColumn("id", Types.LongType.get())
        .commit();
    t.table.updateSchema().addColumn("word", Types.StringType.get()).commit();
    assertThat(sql.rows("SELECT id, t.p.x, word FROM t")).containsExactly("0|0|null", "4|4|null");
  }
}
