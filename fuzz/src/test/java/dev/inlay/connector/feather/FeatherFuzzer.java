package dev.inlay.connector.feather;

import dev.inlay.fuzz.Fixtures;
import dev.inlay.fuzz.Tables;
import dev.inlay.fuzz.Target;
import java.util.List;

/** A whole Arrow file or stream: its metadata, codecs, dictionaries and every layout. */
public final class FeatherFuzzer implements Target {
  private static final String FILE = "fuzzed.feather";

  @Override
  public List<byte[]> seeds() {
    return Fixtures.of(
        "feather",
        "arrow_only.feather",
        "common_zstd.arrow",
        "common_plain.feather",
        "deltas.feather",
        "old.arrow",
        "old_lz4.feather",
        "replaced.arrow");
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
