package dev.inlay.lake.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.testkit.FakeBucket;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every way of storing a text gives the same chunks. */
class ChunksTest {
  private static final String LINES =
      IntStream.range(0, 60_000)
          .mapToObj(i -> i == 777 ? "long".repeat(300_000) : i + ",é\uD83D\uDE00")
          .collect(Collectors.joining("\n"));

  @TempDir Path folder;
  private final QueryContext context = QueryContext.unlimited(1);

  @ParameterizedTest
  @CsvSource({
    "NONE, UTF-8, false",
    "NONE, UTF-8, true",
    "GZIP, UTF-8, true",
    "ZSTD, UTF-8, false",
    "NONE, UTF-16, false",
    "NONE, UTF-16BE, false",
    "GZIP, UTF-16LE, false"
  })
  void cutsAtLineEnds(Compression compression, Charset charset, boolean remote) throws IOException {
    StoredFile file = store(compress(LINES.getBytes(charset), compression), remote);

    List<String> chunks = read(file);

    assertThat(chunks).hasSizeGreaterThan(1).allMatch(chunk -> chunk.endsWith("\n"));
    assertThat(String.join("", chunks).equals(LINES + "\n")).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"GZIP", "ZSTD"})
  void aCutFileFailsByName(Compression compression) throws IOException {
    byte[] whole = compress(LINES.getBytes(StandardCharsets.UTF_8), compression);
    for (int length : new int[] {5, whole.length / 3, whole.length - 1}) {
      StoredFile file = store(Arrays.copyOf(whole, length), false);
      assertThatThrownBy(() -> read(file)).hasMessageContaining("a.csv is cut short or corrupt");
    }
  }

  @Test
  void aDamagedGzipMemberIsNotTakenForTheEnd() throws IOException {
    byte[] members = compress("1\n2\n".getBytes(StandardCharsets.UTF_8), Compression.GZIP);
    assertThat(read(store(Arrays.copyOf(members, members.length + 200_000), false)))
        .as("zeros may pad it")
        .containsExactly("1\n2\n");

    int second = members.length / 2;
    byte[] damaged = members.clone();
    damaged[second]++;
    for (byte[] bytes : List.of(damaged, Arrays.copyOf(members, second + 4))) {
      StoredFile file = store(bytes, false);
      assertThatThrownBy(() -> read(file)).hasMessageContaining("a.csv is cut short or corrupt");
    }
  }

  @Test
  void aSampleTakesRoomForItsTextAndNotForItsLimit() throws IOException {
    byte[] text = LINES.getBytes(StandardCharsets.UTF_8);
    StoredFile file = store(compress(text, Compression.GZIP), false);
    try (RangeReader reader = file.open(context);
        Sample sample = new Sample(file, reader, null, 1 << 30, context)) {
      sample.show(1 << 30);

      assertThat(sample.isWhole()).isTrue();
      assertThat(sample.length()).isEqualTo(text.length);
      assertThat(sample.bytes().length).isLessThan(16 << 20);
    }
  }

  @Test
  void countsLinesWhateverEndsThem() throws IOException {
    StoredFile file = store("a\r\nb\rc\nd".getBytes(StandardCharsets.UTF_8), false);
    Text text = new Text(file, Compression.NONE, null);

    assertThat(IntStream.of(0, 3, 5, 7).mapToObj(offset -> text.lineAt(offset, context)))
        .containsExactly(1L, 2L, 3L, 4L);
  }

  private List<String> read(StoredFile file) {
    List<String> texts = new ArrayList<>();
    try (RangeReader reader = file.open(context);
        Sample sample = new Sample(file, reader, null, 100, context)) {
      sample.show(100);
      Text text = sample.text();
      try (Chunks chunks =
          new Chunks(text, text.open(context), 0, sample.start(), ChunksTest::lastLine, context)) {
        for (Chunk chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
          texts.add(new String(chunk.bytes(), 0, chunk.length(), StandardCharsets.UTF_8));
        }
      }
    }
    return texts;
  }

  private static int lastLine(byte[] bytes, int length) {
    int end = length;
    while (end > 0 && bytes[end - 1] != '\n') {
      end--;
    }
    return end;
  }

  /** In two members, as a log that was appended to. */
  private static byte[] compress(byte[] text, Compression compression) throws IOException {
    if (compression == Compression.NONE) {
      return text;
    }
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    int half = text.length / 2;
    for (int[] part : new int[][] {{0, half}, {half, text.length - half}}) {
      try (OutputStream member =
          compression == Compression.GZIP
              ? new GZIPOutputStream(stored)
              : new ZstdOutputStream(stored)) {
        member.write(text, part[0], part[1]);
      }
    }
    return stored.toByteArray();
  }

  private StoredFile store(byte[] bytes, boolean remote) throws IOException {
    Files.write(folder.resolve("a.csv"), bytes);
    String location =
        remote ? new FakeBucket(64 << 10).putAll(folder).location() : folder.toString();
    return (StoredFile) Address.of(location + "/a.csv", StorageOptions.NONE).require(context);
  }
}
