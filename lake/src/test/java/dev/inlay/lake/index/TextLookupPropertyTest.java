package dev.inlay.lake.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.format.FormatChoice;
import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.IndexedTable;
import dev.inlay.lake.testkit.Rounds;
import dev.inlay.lake.testkit.Scans;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Text gives the same rows with and without an index or a declared order, whatever befalls it. */
class TextLookupPropertyTest {
  private static final int KEYS = 400;

  @TempDir Path folder;

  /** A record, whose key may be NULL. */
  private record Row(Long key, long serial, String note) {}

  static IntStream seeds() {
    return IntStream.range(0, Rounds.of(6));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void givesTheRowsThatWereWritten(int seed) throws IOException {
    Random random = new Random(seed);
    String format = seed % 2 == 0 ? "jsonl" : "csv";
    String name = "t/a." + format;
    String sidecar = IndexedTable.sidecarOf(name);
    String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
    int breaksOneIn = new int[] {Integer.MAX_VALUE, 3000, 10}[seed / 2 % 3];
    List<Row> rows = rows(random, breaksOneIn);
    Files.createDirectories(folder.resolve("t"));
    Files.write(folder.resolve(name), text(rows, format, lineEnd, random));
    FakeBucket bucket = seed % 4 < 2 ? null : new FakeBucket(16 << 10);
    IndexedTable table =
        bucket == null
            ? IndexedTable.local(folder, "t", 1)
            : IndexedTable.remote(folder, bucket, "t", 1);
    Source sorted =
        Lake.open(bucket == null ? folder.toString() : bucket.location(), LakeOptions.DEFAULTS)
            .tableOf(
                List.of("t"),
                new FormatChoice(format, Map.of("sorted_by", "key")),
                QueryContext.unlimited(1))
            .source();
    for (int step = 0; step < 6; step++) {
      boolean isCurrent = step % 2 == 1;
      if (isCurrent) {
        table.index("key");
      } else if (step > 0) {
        int change = random.nextInt(5);
        byte[] bytes = table.read(sidecar);
        switch (change) {
          case 0 -> rows = rows(random, breaksOneIn);
          case 1 -> rows = rows.subList(0, rows.size() / 2);
          case 2 -> rows = Stream.concat(rows.stream(), Stream.of(new Row(null, -1, "n"))).toList();
          case 3 -> bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
          default -> bytes = Arrays.copyOf(bytes, random.nextInt(bytes.length));
        }
        table.write(
            change < 3 ? name : sidecar, change < 3 ? text(rows, format, lineEnd, random) : bytes);
      }
      for (int query = 0; query < 5; query++) {
        ValueSet wanted = wanted(random);
        List<List<Object>> expected =
            rows.stream()
                .filter(row -> wanted.contains(row.key()))
                .map(row -> Arrays.<Object>asList(row.key(), row.serial(), Bytes.utf8(row.note())))
                .toList();
        QueryContext context = QueryContext.unlimited(1);
        Scans.assertSameRows(find(table.source(), wanted, context), expected, wanted);
        if (isCurrent) {
          int hits = expected.isEmpty() ? 0 : 1;
          assertThat(IndexedTable.Use.of(context.counters()))
              .isEqualTo(new IndexedTable.Use(hits, 1 - hits, 0, 0));
        }
        Scans.assertSameRows(find(sorted, wanted, QueryContext.unlimited(1)), expected, wanted);
      }
    }
  }

  private static List<List<Object>> find(Source source, ValueSet wanted, QueryContext context) {
    ScanRequest request =
        new ScanRequest(
            Scans.columns(source),
            List.of(0, 1, 2),
            Condition.within(0, wanted),
            List.of(),
            List.of(),
            ScanRequest.NO_LIMIT,
            null);
    return Scans.rows(source, request, context);
  }

  private static ValueSet wanted(Random random) {
    List<Range> ranges = new ArrayList<>();
    for (int count = random.nextInt(1, 4); count > 0; count--) {
      long low = random.nextInt(-5, KEYS + 5);
      ranges.add(
          switch (random.nextInt(8)) {
            case 0 -> Range.above(low, random.nextBoolean());
            case 1 -> Range.below(low, random.nextBoolean());
            case 2 -> new Range(low, random.nextBoolean(), low + 9, random.nextBoolean());
            default -> Range.point(low);
          });
    }
    return random.nextInt(8) == 0 ? ValueSet.ONLY_NULL : ValueSet.of(ranges, false);
  }

  /** Sorted, with a key that spans many probes, NULL at either end, and notes that mimic rows. */
  private static List<Row> rows(Random random, int breaksOneIn) {
    List<Long> keys = new ArrayList<>(Collections.nCopies(random.nextInt(2) * 300, null));
    random
        .longs(6000, 0, KEYS)
        .map(key -> key % 7 == 0 ? KEYS / 2 : key)
        .sorted()
        .forEach(keys::add);
    keys.addAll(Collections.nCopies(random.nextInt(2) * 900, null));
    List<Row> rows = new ArrayList<>();
    for (Long key : keys) {
      String note = "é" + "n".repeat(random.nextInt(random.nextInt(2000) == 0 ? 20_000 : 40));
      if (random.nextInt(breaksOneIn) == 0) {
        note += ("\n" + key + ",0,fake").repeat(random.nextInt(1, 30));
      }
      rows.add(new Row(key, rows.size(), note));
    }
    return rows;
  }

  private static byte[] text(List<Row> rows, String format, String lineEnd, Random random) {
    StringJoiner lines = new StringJoiner(lineEnd, "", random.nextBoolean() ? lineEnd : "");
    if (format.equals("csv")) {
      lines.add("key,serial,note");
    }
    for (Row row : rows) {
      lines.add(
          format.equals("csv")
              ? Objects.toString(row.key(), "") + "," + row.serial() + ",\"" + row.note() + "\""
              : "{\"key\":"
                  + row.key()
                  + ",\"serial\":"
                  + row.serial()
                  + ",\"note\":\""
                  + row.note().replace("\n", "\\n")
                  + "\"}");
    }
    return lines.toString().getBytes(StandardCharsets.UTF_8);
  }
}
