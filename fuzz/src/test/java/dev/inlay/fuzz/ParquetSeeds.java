package dev.inlay.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.testkit.Draws;
import dev.inlay.lake.testkit.Encoders;
import dev.inlay.lake.testkit.Leaf;
import dev.inlay.lake.testkit.Member;
import dev.inlay.lake.testkit.Nested;
import dev.inlay.lake.testkit.Recipe;
import dev.inlay.lake.testkit.Recipe.Extra;
import dev.inlay.lake.testkit.Sample;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties.WriterVersion;

/** Tiny files from parquet-java's writer. None has checksums, which would stop every mutation. */
public final class ParquetSeeds {
  private static final int ROWS = 24;
  private static final int NESTED_FILES = 16;

  private static List<byte[]> all;

  private ParquetSeeds() {}

  /** Between them they have each type, encoding, codec and page version, and nested columns. */
  public static synchronized List<byte[]> all() {
    if (all == null) {
      all = draw(new Random(10));
    }
    return all;
  }

  /** Where a file's footer starts. */
  public static int footerOf(byte[] file) {
    return file.length - 8 - ByteCursor.intAt(file, file.length - 8);
  }

  /** The file with this footer after these bytes. */
  public static byte[] join(byte[] body, byte[] footer) {
    return ByteBuffer.allocate(body.length + footer.length + 8)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(body)
        .put(footer)
        .putInt(footer.length)
        .put("PAR1".getBytes(UTF_8))
        .array();
  }

  public static byte[] write(Recipe recipe, Sample sample) {
    return Scratch.use(
        folder -> {
          recipe.write(sample, folder.resolve("seed.parquet"));
          return Files.readAllBytes(folder.resolve("seed.parquet"));
        });
  }

  private static List<byte[]> draw(Random random) {
    List<byte[]> files = new ArrayList<>();
    Set<List<Object>> pairs = new HashSet<>();
    for (Leaf leaf : Leaf.ALL) {
      Member column = new Member("a", leaf, 0.2);
      files.add(write(Encoding.RLE_DICTIONARY, files.size(), List.of(column), random));
      for (Encoding encoding : Encoders.ALL) {
        var stored = leaf.stored().getPrimitiveTypeName();
        if (Encoders.suits(encoding, stored) && pairs.add(List.of(encoding, stored))) {
          files.add(write(encoding, files.size(), List.of(column), random));
        }
      }
    }
    for (int i = 0; i < NESTED_FILES; i++) {
      List<Member> columns = List.of(new Member("a", Leaf.INT, 0), Nested.member("b", 2, random));
      files.add(write(Draws.oneOf(Encoders.ALL, random), files.size(), columns, random));
    }
    return files;
  }

  /** Most are not compressed, so that a mutation reaches the decoders. */
  private static byte[] write(Encoding encoding, int number, List<Member> columns, Random random) {
    Recipe recipe =
        new Recipe(
            encoding,
            Draws.oneOf(List.of(WriterVersion.values()), random),
            Recipe.CODECS.get(number % 5 == 0 ? number / 5 % Recipe.CODECS.size() : 0),
            ROWS / 2,
            ROWS,
            number % 7 == 0 ? Set.of(Extra.STATISTICS, Extra.BLOOMS) : Set.of(Extra.STATISTICS));
    return write(recipe, Sample.draw(columns, ROWS, random));
  }
}
