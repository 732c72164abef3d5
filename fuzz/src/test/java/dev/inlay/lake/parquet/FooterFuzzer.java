package dev.inlay.lake.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inlay.engine.type.Values;
import dev.inlay.fuzz.MemoryStorage;
import dev.inlay.fuzz.ParquetSeeds;
import dev.inlay.fuzz.Tables;
import dev.inlay.fuzz.Target;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.storage.StoredFile;
import java.util.Arrays;
import java.util.List;

/** A footer alone, whose length is always right. What it says of a column must be consistent. */
public final class FooterFuzzer implements Target {
  private static final String FILE = "fuzzed.parquet";

  /** Room for the chunks of every seed. */
  private static final byte[] BODY = Arrays.copyOf("PAR1".getBytes(UTF_8), 32 << 10);

  @Override
  public List<byte[]> seeds() {
    return ParquetSeeds.all().stream()
        .map(file -> Arrays.copyOfRange(file, ParquetSeeds.footerOf(file), file.length - 8))
        .toList();
  }

  @Override
  public String place() {
    return FILE;
  }

  @Override
  public void read(byte[] input) {
    StoredFile file = MemoryStorage.emptied().put(FILE, ParquetSeeds.join(BODY, input));
    FileContents contents = ParquetFormat.INSTANCE.describe(file, Tables.context());
    for (RowGroup group : contents.rowGroups()) {
      assertTrue(group.rows() > 0, "A row group has rows");
      for (int position = 0; position < contents.fields().size(); position++) {
        FileColumn column = new FileColumn(List.of(position));
        assertTrue(group.bytes(column) >= 0, "A column's size is not negative");
        check(group.facts(column), group.rows());
      }
    }
    Tables.open(FILE).estimate();
  }

  private static void check(ColumnFacts facts, long rows) {
    assertTrue(
        facts.nullCount() >= ColumnFacts.UNKNOWN_COUNT && facts.nullCount() <= rows,
        "The NULLs are among the rows");
    assertTrue(
        facts.lowest() == null
            || facts.highest() == null
            || Values.compare(facts.lowest(), facts.highest()) <= 0,
        "The bounds are in order");
  }
}
