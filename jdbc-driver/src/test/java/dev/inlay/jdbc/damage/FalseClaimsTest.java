package dev.inlay.jdbc.damage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What each kind of false claim in a file leads to. */
class FalseClaimsTest {
  /** Three pages. */
  private static final int ROWS = 45_000;

  private static final String LOOKUP = "SELECT twice FROM %s WHERE id = 30000";

  @TempDir static Path lake;
  private static Connection connection;
  private static ParquetBytes sound;
  private static int files;

  @BeforeAll
  static void writeFile() throws IOException, SQLException {
    connection =
        DriverManager.getConnection("jdbc:inlay:" + lake + ";write=true;memory_limit=64MB");
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "COPY (SELECT i AS id, 2 * i AS twice, ARRAY[i, i] AS pair, md5(CAST(i AS VARCHAR)) AS hash FROM range(%d) t(i)) TO 'sound.parquet' (BLOOM (id))"
              .formatted(ROWS));
    }
    sound = new ParquetBytes(Files.readAllBytes(lake.resolve("sound.parquet")));
  }

  @AfterAll
  static void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void warnsOfADamagedBloomFilter() throws IOException, SQLException {
    ColumnMetaData id = chunk(sound.footer(), 0).getMeta_data();
    int start = (int) id.getBloom_filter_offset();
    for (int from : new int[] {start, start + 20}) {
      byte[] bytes = sound.copy();
      Arrays.fill(bytes, from, start + id.getBloom_filter_length(), (byte) 0);
      assertWarns(store(bytes), LOOKUP, "bloom filter");
    }
    byte[] outside =
        sound.withFooter(
            footer -> chunk(footer, 0).getMeta_data().setBloom_filter_offset(1L << 40));
    assertWarns(store(outside), LOOKUP, "bloom filter");
  }

  @Test
  void warnsOfAnUnreadablePageIndex() throws IOException, SQLException {
    FileMetaData footer = sound.footer();
    for (long start :
        List.of(
            chunk(footer, 0).getColumn_index_offset(),
            chunk(footer, 0).getOffset_index_offset(),
            chunk(footer, 1).getOffset_index_offset())) {
      byte[] bytes = sound.copy();
      bytes[(int) start] = -1;
      assertWarns(store(bytes), LOOKUP, "page index");
    }
  }

  @Test
  void readsWithoutAnOffsetIndexThatMisplacesRows() throws IOException, SQLException {
    assertWarns(store(misplacingRows(1)), LOOKUP, "page index");
    assertWarns(
        store(misplacingRows(2)), "SELECT 2 * pair[1] FROM %s WHERE id = 30000", "page index");
  }

  @Test
  void startsAgainIfSuchAnIndexHasRuledRowsOut() throws IOException, SQLException {
    assertWarns(store(misplacingRows(0)), LOOKUP, "page index");
    Path folder = Files.createDirectory(lake.resolve("misled"));
    for (int part = 0; part < 12; part++) {
      Files.write(folder.resolve("part-" + part + ".parquet"), misplacingRows(0));
    }
    try (Statement statement = connection.createStatement()) {
      String copy = "COPY (" + LOOKUP.formatted("misled") + ") TO 'found'";
      assertThat(statement.executeUpdate(copy)).isEqualTo(12);
      assertThat((Throwable) statement.getWarnings()).hasMessageContaining("page index");
    }
  }

  @Test
  void listsPagesWithoutADamagedIndex() throws IOException, SQLException {
    byte[] bytes = sound.copy();
    bytes[(int) chunk(sound.footer(), 0).getColumn_index_offset()] = -1;
    assertWarns(
        store(bytes),
        "SELECT 20000 * count(*), max(lower_bound) FROM parquet_pages('%s.parquet') WHERE column_id = 0",
        "page index");
  }

  @Test
  void refusesCountsThatDisagree() throws IOException {
    String count = "SELECT count(*) FROM %s";
    assertRefused(
        store(sound.withFooter(footer -> footer.getRow_groups().clear())),
        count,
        "XX001",
        "45000 rows");
    for (long rows : new long[] {0, ROWS - 1, ROWS + 1}) {
      byte[] bytes = sound.withFooter(footer -> footer.getRow_groups().get(0).setNum_rows(rows));
      assertRefused(store(bytes), count, "XX001", "row group 0");
    }
    assertRefused(store(claiming(1_000_000_000_000_000L)), count, "XX001", "cannot hold");
    for (long rows : new long[] {ROWS - 1, ROWS + 1}) {
      String table = store(claiming(rows));
      assertRefused(table, "SELECT sum(id) FROM %s", "XX001", "row group 0, column id");
      assertRefused(table, "SELECT sum(pair[1]) FROM %s", "XX001", "row group 0, column pair");
    }
  }

  @Test
  void refusesAPageBeforeMakingRoomForIt() throws IOException {
    for (int column : new int[] {1, 3}) {
      int start = sound.pages(chunk(sound.footer(), column).getMeta_data()).get(0);
      String table =
          store(sound.withPage(start, (header, body) -> header.setUncompressed_page_size(1 << 30)));
      // Only the hashes take enough bytes to be that much once decompressed.
      if (column == 1) {
        assertRefused(table, "FROM %s", "XX001", "impossible size");
      } else {
        assertRefused(table, "FROM %s", "53200", "column hash: a page needs 1073 MB");
      }
    }
  }

  @Test
  void refusesAFooterWithAHugeListOrEndlessNesting() throws IOException {
    byte[] list = sound.copy();
    // The schema's field, and a list of two billion structs.
    ByteBuffer.wrap(list).put(sound.footerStart(), HexFormat.of().parseHex("29fcffffffff07"));
    byte[] nesting = sound.copy();
    // Unknown fields that are each a struct.
    Arrays.fill(nesting, sound.footerStart(), nesting.length - 8, (byte) 0xFC);
    for (byte[] bytes : List.of(list, nesting)) {
      assertRefused(store(bytes), LOOKUP, "XX001", "cannot be parsed");
    }
  }

  @Test
  void refusesSchemasPastTheLimits() throws IOException {
    SchemaElement leaf = sound.footer().getSchema().get(1);
    List<SchemaElement> wide = new ArrayList<>(Collections.nCopies(100_001, leaf));
    wide.add(0, new SchemaElement("root").setNum_children(wide.size()));
    List<SchemaElement> deep =
        new ArrayList<>(Collections.nCopies(201, new SchemaElement("group").setNum_children(1)));
    deep.add(leaf);
    assertRefused(
        store(sound.withFooter(footer -> footer.setSchema(wide))),
        LOOKUP,
        "54000",
        "limit columns");
    assertRefused(
        store(sound.withFooter(footer -> footer.setSchema(deep))),
        LOOKUP,
        "54000",
        "limit nesting_depth");
  }

  @Test
  void refusesAFooterPastTheLimit() throws IOException {
    ByteBuffer trailer = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
    trailer.putInt(300_000_000).put(sound.copy(), 0, 4).flip();
    String table = store(sound.copy());
    try (FileChannel file =
        FileChannel.open(lake.resolve(table + ".parquet"), StandardOpenOption.WRITE)) {
      file.write(trailer, 300_000_100);
    }
    assertRefused(table, LOOKUP, "54000", "limit footer_size");
  }

  private static byte[] claiming(long rows) throws IOException {
    return sound.withFooter(
        footer -> {
          footer.setNum_rows(rows).getRow_groups().get(0).setNum_rows(rows);
          chunk(footer, 0).getMeta_data().setNum_values(rows);
          chunk(footer, 1).getMeta_data().setNum_values(rows);
          chunk(footer, 3).getMeta_data().setNum_values(rows);
        });
  }

  private static byte[] misplacingRows(int column) throws IOException {
    return sound.withOffsetIndex(
        chunk(sound.footer(), column),
        index -> {
          for (int page = 1; page < index.getPage_locationsSize(); page++) {
            index.getPage_locations().get(page).first_row_index -= page;
          }
        });
  }

  private static ColumnChunk chunk(FileMetaData footer, int column) {
    return footer.getRow_groups().get(0).getColumns().get(column);
  }

  private static String store(byte[] bytes) throws IOException {
    String table = "damaged" + files++;
    Files.write(lake.resolve(table + ".parquet"), bytes);
    return table;
  }

  /** The second time, the damage is cached. */
  private static void assertWarns(String table, String sql, String structure) throws SQLException {
    for (int round = 0; round < 2; round++) {
      try (Statement statement = connection.createStatement();
          ResultSet rows = statement.executeQuery(sql.formatted(table))) {
        assertThat(rows.next()).isTrue();
        assertThat(rows.getLong(1)).isEqualTo(60_000);
        assertThat(rows.next()).isFalse();
        assertThat((Throwable) statement.getWarnings())
            .hasMessageContainingAll(table + ".parquet", structure);
      }
    }
  }

  private static void assertRefused(String table, String sql, String state, String reason) {
    assertThatThrownBy(
            () -> {
              try (Statement statement = connection.createStatement()) {
                statement.executeQuery(sql.formatted(table)).next();
              }
            })
        .hasMessageContainingAll(table + ".parquet", reason)
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(state));
  }
}
