package dev.inlay.connector.orc;

import dev.inlay.fuzz.Tables;
import dev.inlay.fuzz.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A whole ORC file: its tail, stripe footers, row indexes, chunks and encodings. */
public final class OrcFuzzer implements Target {
  private static final String FILE = "fuzzed.orc";
  private static final Path FIXTURES = Path.of("../connectors/orc/src/test/resources");

  @Override
  public List<byte[]> seeds() {
    try {
      return List.of(
          Files.readAllBytes(FIXTURES.resolve("plain.orc")),
          Files.readAllBytes(FIXTURES.resolve("types.orc")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
