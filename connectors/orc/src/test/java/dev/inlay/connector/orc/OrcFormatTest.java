package dev.inlay.connector.orc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.connector.orc.metadata.JulianDays;
import dev.inlay.engine.condition.Range;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.PageFacts;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.local.LocalStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.TimeZone;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The format on its own, against what orc-core's writer was given. */
class OrcFormatTest {
  private static final int STRIPE_ROWS = 3100;
  private static final QueryContext CONTEXT = QueryContext.unlimited(1);

  private static final List<List<Object>> ROWS =
      Samples.randomRows(Samples.EVERY_TYPE, STRIPE_ROWS + 200, new Random(1));

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(CompressionKind.class)
  void readsEveryTypeWithEveryCodec(CompressionKind codec) throws IOException {
    checkEveryColumn(options -> options.compress(codec));
  }

  @Test
  void readsTheFirstVersionOfTheEncodings() throws IOException {
    checkEveryColumn(options -> options.version(OrcFile.Version.V_0_11));
  }

  @Test
  void skipsRowsWithoutAnIndex() throws IOException {
    checkEveryColumn(options -> options.rowIndexStride(0));
  }

  @Test
  void readsOnlyWhatItAnnouncedWhichIsLittleForFewRows() throws IOException {
    StoredFile file = everyType(options -> options.bufferSize(512));
    RowGroup stripe = describe(file).rowGroups().get(0);
    List<ByteRange> reads = new ArrayList<>();
    List<Range> all = List.of(new Range(0L, true, stripe.rows(), false));
    List<Range> few = List.of(new Range(1500L, true, 2000L, false));
    try (OpenRowGroup open = stripe.open(recording(file.open(CONTEXT), reads), CONTEXT)) {
      FileColumn field = FileColumn.named(List.of("st", "a"), describe(file).fields());
      assertThat(length(open.dataBytes(field, all))).isLessThan(file.size() / 20);
      long bytesOfFew = 0;
      for (int i = 0; i < describe(file).fields().size(); i++) {
        FileColumn column = new FileColumn(List.of(i));
        List<ByteRange> data = open.dataBytes(column, few);
        bytesOfFew += length(data);
        reads.clear();
        open.reader(column).read(new Selection(1500, null, 500));
        assertThat(reads)
            .allMatch(
                r -> data.stream().anyMatch(d -> d.start() <= r.start() && r.end() <= d.end()));
      }
      assertThat(bytesOfFew).isLessThan(file.size() * 2 / 3);
    }
  }

  @Test
  void readsListsOfManyElementsAndTextOfManyBytes() throws IOException {
    List<Object> row =
        List.of(
            IntStream.range(0, 70_000).mapToObj(Long::valueOf).toList(),
            Bytes.utf8("abc".repeat(400_000)));
    Path path = folder.resolve("long.orc");
    StoredFile file =
        find(Samples.write(path, "struct<l:array<int>,b:binary>", List.of(row), 1, same -> same));
    assertThat(readAll(file)).isEqualTo(row);
  }

  @Test
  void relabelsJulianDaysAsJavasCalendarDoes() {
    GregorianCalendar calendar = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
    for (long day = JulianDays.FIRST_GREGORIAN - 1; day > -800_000; day -= 13) {
      calendar.setTimeInMillis(day * 86_400_000);
      int year = calendar.get(Calendar.YEAR);
      LocalDate expected =
          LocalDate.of(
                  calendar.get(Calendar.ERA) == GregorianCalendar.AD ? year : 1 - year,
                  calendar.get(Calendar.MONTH) + 1,
                  1)
              .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1);
      assertThat(JulianDays.relabel(day)).isEqualTo(expected.toEpochDay());
    }
  }

  @Test
  void refusesASchemaPastTheLimitOfNesting() throws IOException {
    String schema = "struct<a:" + "array<".repeat(101) + "int" + ">".repeat(102);
    StoredFile file =
        find(Samples.write(folder.resolve("deep.orc"), schema, List.of(), 1, same -> same));
    assertThatThrownBy(() -> describe(file)).hasMessageContainingAll("deep.orc", "nesting_depth");
  }

  /** ORC has no checksums, so some damage only changes values. */
  @ParameterizedTest
  @EnumSource(names = {"NONE", "SNAPPY"})
  void damageIsAnErrorThatNamesTheFile(CompressionKind codec) throws IOException {
    Path sound = folder.resolve("sound.orc");
    Samples.write(
        sound, Samples.EVERY_TYPE, ROWS.subList(0, 12), 12, options -> options.compress(codec));
    byte[] original = Files.readAllBytes(sound);
    Random random = new Random(2);
    int trials = Integer.getInteger("inlay.mutations", 200);
    int refused = 0;
    for (int trial = 0; trial < trials; trial++) {
      int length = trial % 20 == 0 ? 1 + random.nextInt(original.length) : original.length;
      byte[] bytes = Arrays.copyOf(original, length);
      int at = random.nextInt(length);
      int fill = random.nextBoolean() ? 0xFF : random.nextInt();
      Arrays.fill(bytes, at, Math.min(length, at + 1 + random.nextInt(6)), (byte) fill);
      Path damaged = Files.write(folder.resolve(trial + ".orc"), bytes);
      try {
        readAll(find(damaged));
      } catch (InlayException e) {
        assertThat(e.getMessage()).contains(damaged.toString());
        assertThat(e.code())
            .as(e.getMessage())
            .isEqualTo(
                e.getMessage().contains("versions")
                    ? ErrorCode.UNSUPPORTED
                    : ErrorCode.CORRUPT_FILE);
        refused++;
      }
      Files.delete(damaged);
    }
    assertThat(refused).isGreaterThan(trials / 4);
  }

  private void checkEveryColumn(UnaryOperator<OrcFile.WriterOptions> options) throws IOException {
    StoredFile file = everyType(options);
    FileContents contents = describe(file);
    List<List<Integer>> paths = new ArrayList<>();
    IntStream.range(0, contents.fields().size()).forEach(i -> paths.add(List.of(i)));
    paths.addAll(List.of(List.of(18, 0), List.of(18, 1, 0), List.of(19, 0), List.of(19, 1)));
    assertThat(contents.rowGroups()).hasSize(2);
    Random random = new Random(3);
    int first = 0;
    for (RowGroup stripe : contents.rowGroups()) {
      List<List<Object>> rows = ROWS.subList(first, first + (int) stripe.rows());
      first += rows.size();
      for (List<Integer> path : paths) {
        List<Object> expected = rows.stream().map(row -> follow(row, path)).toList();
        try (OpenRowGroup open = stripe.open(file.open(CONTEXT), CONTEXT)) {
          FileColumn column = new FileColumn(path);
          Vector all = open.reader(column).read(new Selection(0, null, rows.size()));
          assertThat(boxed(all)).as("%s", path).isEqualTo(expected);
          checkSelections(open.reader(column), expected, random);
          checkFacts(stripe.facts(column), open.pages(column), expected);
        }
      }
    }
  }

  private static void checkSelections(ColumnReader reader, List<Object> expected, Random random) {
    for (int base = random.nextInt(1300);
        base < expected.size() - 90;
        base += 90 + random.nextInt(1300)) {
      int[] offsets = random.ints(6, 0, 90).sorted().distinct().toArray();
      Selection selection = new Selection(base, offsets, offsets.length);
      assertThat(boxed(reader.read(selection)))
          .isEqualTo(
              IntStream.range(0, offsets.length)
                  .mapToObj(i -> expected.get((int) selection.row(i)))
                  .toList());
    }
  }

  private static void checkFacts(ColumnFacts facts, List<PageFacts> pages, List<Object> values) {
    assertThat(values).allMatch(facts.possible()::contains);
    assertThat(facts.nullCount())
        .isIn(ColumnFacts.UNKNOWN_COUNT, values.stream().filter(Objects::isNull).count());
    if (facts.exactBounds()) {
      assertThat(values).contains(facts.lowest(), facts.highest());
    }
    for (PageFacts page : pages) {
      assertThat(values.subList((int) page.from(), (int) page.to()))
          .allMatch(page.possible()::contains);
    }
  }

  private static Object follow(Object row, List<Integer> path) {
    Object value = row;
    for (int field : path) {
      value = value == null ? null : ((List<?>) value).get(field);
    }
    return value;
  }

  /** Every value of each column in turn. */
  private static List<Object> readAll(StoredFile file) {
    FileContents contents = describe(file);
    List<Object> values = new ArrayList<>();
    for (RowGroup stripe : contents.rowGroups()) {
      try (OpenRowGroup open = stripe.open(file.open(CONTEXT), CONTEXT)) {
        for (int i = 0; i < contents.fields().size(); i++) {
          FileColumn column = new FileColumn(List.of(i));
          stripe.facts(column);
          open.pages(column);
          values.addAll(
              boxed(open.reader(column).read(new Selection(0, null, (int) stripe.rows()))));
        }
      }
    }
    return values;
  }

  private static long length(List<ByteRange> ranges) {
    return ranges.stream().mapToLong(ByteRange::length).sum();
  }

  private static List<Object> boxed(Vector vector) {
    return IntStream.range(0, vector.size()).mapToObj(vector::get).toList();
  }

  private static RangeReader recording(RangeReader input, List<ByteRange> reads) {
    return new RangeReader() {
      @Override
      public void read(long position, byte[] into, int at, int length) {
        reads.add(new ByteRange(position, position + length));
        input.read(position, into, at, length);
      }

      @Override
      public void close() {
        input.close();
      }
    };
  }

  private StoredFile everyType(UnaryOperator<OrcFile.WriterOptions> options) throws IOException {
    return find(
        Samples.write(folder.resolve("t.orc"), Samples.EVERY_TYPE, ROWS, STRIPE_ROWS, options));
  }

  private static FileContents describe(StoredFile file) {
    return new OrcFormat().describe(file, CONTEXT);
  }

  private static StoredFile find(Path path) {
    return (StoredFile) LocalStorage.INSTANCE.find(path.toString(), CONTEXT);
  }
}
