package dev.inlay.connector.delta;

import static dev.inlay.connector.delta.TestTable.metadata;
import static dev.inlay.connector.delta.TestTable.protocol;
import static dev.inlay.connector.delta.TestTable.remove;
import static dev.inlay.connector.delta.TestTable.with;
import static dev.inlay.connector.delta.TestTable.withStats;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

class DeletionVectorsTest extends DeltaFixture {
  private static final int ROWS = 10_000;

  /** The protocol's own example of a relative path, and the file that it means. */
  private static final String RELATIVE = "ab^-aqEH.-t@S}K{vb[*k^";

  private static final String FILE = "ab/deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin";

  private ObjectNode file;
  private Path vectors;

  @BeforeEach
  void addAFile() throws Exception {
    file =
        withStats(
            table.add("1.parquet", "FROM range(" + ROWS + ") r(id)", "ROW_GROUP_SIZE 2048"),
            "'numRecords':10000,'minValues':{'id':0},'maxValues':{'id':9999},'tightBounds':false");
    table.commit(protocol("deletionVectors"), metadata(ID), file);
    vectors = table.root.resolve(FILE);
    Files.createDirectories(vectors.getParent());
  }

  @ParameterizedTest
  @ValueSource(strings = {"u", "p", "i"})
  void eachKindHidesItsRowsAtItsVersion(String kind) throws Exception {
    RoaringBitmap few = RoaringBitmap.bitmapOf(0, 5000, 9999);
    RoaringBitmap more = RoaringBitmap.or(few, RoaringBitmap.bitmapOfRange(1000, 4500));
    int second = store(few, more);
    String first = descriptor(kind, few, 1);
    table.commit(remove("1.parquet"), with(file, first));
    table.commit(with(file, descriptor(kind, more, second)), with(remove("1.parquet"), first));
    table.write(
        table.log(1, "checkpoint.parquet"),
        protocol("deletionVectors"),
        metadata(ID),
        with(file, first));

    List<RoaringBitmap> deleted = List.of(new RoaringBitmap(), few, more);
    for (int version = 0; version < deleted.size(); version++) {
      RoaringBitmap live = RoaringBitmap.flip(deleted.get(version), 0L, ROWS);
      String from = " FROM t FOR VERSION AS OF " + version;
      assertThat(sql.rows("SELECT id" + from))
          .isEqualTo(live.stream().mapToObj(Integer::toString).toList());
      assertThat(sql.rows("SELECT min(id), max(id)" + from))
          .containsExactly(live.first() + "|" + live.last());
      assertThat(sql.rows("SELECT count(*)" + from)).containsExactly("" + live.getCardinality());
      assertThat(counter("row_groups_read")).isZero();
    }
    assertThat(ids("t WHERE id IN (999, 1000, 5000)")).isEqualTo("999");
  }

  @Test
  void readsTheProtocolsInlineExample() throws Exception {
    table.commit(
        remove("1.parquet"),
        with(
            file,
            """
            'deletionVector':{'storageType':'i','sizeInBytes':40,'cardinality':6,
            'pathOrInlineDv':'wi5b=000010000siXQKl0rr91000f55c8Xg0@@D72lkbi5=-{L'}"""));
    assertThat(ids("range(40) r(id) WHERE id NOT IN (SELECT id FROM t)"))
        .isEqualTo("3 4 7 11 18 29");
  }

  @Test
  void damageIsAnError() throws Exception {
    RoaringBitmap rows = RoaringBitmap.bitmapOf(1, 2);
    String stored = descriptor("u", rows, 1);
    table.commit(remove("1.parquet"), with(file, stored));
    assertFails("t", "58030", FILE);
    store(rows);
    byte[] bytes = Files.readAllBytes(vectors);
    bytes[bytes.length - 6]++;
    Files.write(vectors, bytes);
    assertFails("t", "XX001", FILE, "checksum");
    store(RoaringBitmap.bitmapOf(1, ROWS));
    assertFails("t", "XX001", "rows that the file has not");
    table.write(
        table.log(1, "json"), remove("1.parquet"), with(file, stored.replace(RELATIVE, "x")));
    assertFails("t", "XX001", "deletion vector of 1.parquet");
    table.write(table.log(1, "json"), with(file, stored));
    assertFails("t", "XX001", "1.parquet twice");
  }

  /** Gives the offset of the last. */
  private int store(RoaringBitmap... all) throws IOException {
    ByteBuffer out = ByteBuffer.allocate(1 << 16).put((byte) 1);
    int offset = 0;
    for (RoaringBitmap rows : all) {
      byte[] bytes = serialize(rows);
      CRC32 checksum = new CRC32();
      checksum.update(bytes);
      offset = out.position();
      out.putInt(bytes.length).put(bytes).putInt((int) checksum.getValue());
    }
    Files.write(vectors, Arrays.copyOf(out.array(), out.position()));
    return offset;
  }

  private String descriptor(String kind, RoaringBitmap rows, int offset) {
    byte[] bytes = serialize(rows);
    String place =
        kind.equals("i")
            ? "'" + Base85Codec.encodeBytes(bytes) + "'"
            : "'%s','offset':%s".formatted(kind.equals("u") ? RELATIVE : vectors.toUri(), offset);
    return "'deletionVector':{'storageType':'%s','pathOrInlineDv':%s,'sizeInBytes':%s,'cardinality':%s}"
        .formatted(kind, place, bytes.length, rows.getCardinality());
  }

  private static byte[] serialize(RoaringBitmap rows) {
    ByteBuffer out =
        ByteBuffer.allocate(16 + rows.serializedSizeInBytes()).order(ByteOrder.LITTLE_ENDIAN);
    rows.serialize(out.putInt(1681511377).putLong(1).putInt(0));
    return out.array();
  }
}
