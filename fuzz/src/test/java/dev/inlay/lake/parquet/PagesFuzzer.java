package dev.inlay.lake.parquet;

import dev.inlay.fuzz.ParquetSeeds;
import dev.inlay.fuzz.Tables;
import dev.inlay.fuzz.Target;
import java.util.List;

/** A whole file: page headers, codecs, levels, encodings, bloom filters and page indexes. */
public final class PagesFuzzer implements Target {
  private static final String FILE = "fuzzed.parquet";

  @Override
  public List<byte[]> seeds() {
    return ParquetSeeds.all();
  }

  @Override
  public String place() {
    return FILE;
  }

  @Override
  public void read(byte[] input) {
    Tables.query(FILE, input);
  }
}
