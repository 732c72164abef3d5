package dev.inlay.lake.index.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.fetch.Tail;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.Upload;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is written into a sidecar is found again, and damage to it never goes unseen. */
class SidecarFormatTest {
  private static final Fingerprint DATA = new Fingerprint(1234, -5, "é 1", new Bytes(new byte[32]));

  private final Random random = new Random(4);
  private final ByteSink stored = new ByteSink();

  @Test
  void findsKeysThatSpanManyBlocksAmongThoseThatDoNot() {
    List<Object> values =
        column(
            90_000,
            row ->
                switch (random.nextInt(5)) {
                  case 0, 1 -> null;
                  case 2, 3 -> 7L;
                  default -> (Object) (random.nextLong() >> random.nextInt(64));
                });
    Root root = write(SimpleType.BIGINT, List.of(values));

    ColumnIndex index = root.columns().get(0);
    KeyRange seven = KeyRange.covering(ValueSet.only(7L)).get(0);
    assertThat(index.endBlock(seven) - index.firstBlock(seven)).isGreaterThan(2);
    check(root, 0, values, ValueSet.only(7L));
    check(root, 0, values, ValueSet.ONLY_NULL);
    checkSome(root, 0, values, 6);
  }

  @Test
  void findsEveryKeyOnEitherSideOfAFence() {
    List<Object> values =
        column(600, row -> Bytes.utf8(random.nextInt(200) + "x".repeat(random.nextInt(3) * 450)));
    Root root = write(SimpleType.VARCHAR, List.of(values));

    assertThat(root.columns().get(0).blocks()).hasSizeGreaterThan(5);
    values.stream().distinct().forEach(value -> check(root, 0, values, ValueSet.only(value)));
    checkSome(root, 0, values, 50);
  }

  @Test
  void holdsSeveralColumnsOfWhichOneIsAllNull() {
    List<List<Object>> columns =
        List.of(
            column(500, row -> (long) -row),
            column(500, row -> null),
            column(500, row -> row % 3L));
    Root root = write(SimpleType.BIGINT, columns);

    assertThat(root.data()).isEqualTo(DATA);
    assertThat(root.find(new FileColumn(List.of(2)))).isEqualTo(2);
    assertThat(root.find(new FileColumn(List.of(3)))).isNegative();
    for (int slot = 0; slot < columns.size(); slot++) {
      for (ValueSet set : List.of(ValueSet.ONLY_NULL, ValueSet.NOT_NULL, ValueSet.only(0L))) {
        check(root, slot, columns.get(slot), set);
      }
    }
  }

  @Test
  void theLongestFencesAreWithinTheirBound() {
    List<Object> values = column(40_000, row -> Bytes.utf8("x".repeat(Keys.MAX_BYTES)));
    Root root = write(SimpleType.VARCHAR, List.of(values));
    assertThat(root.columns().get(0).fenceBytes()).isGreaterThan(2 * Keys.MAX_BYTES);
    verify();
  }

  @Test
  void aColumnWithoutRowsHasNoBlock() {
    Root root = write(SimpleType.BIGINT, List.of(List.of()));

    assertThat(root.columns().get(0).blocks()).isEmpty();
    check(root, 0, List.of(), ValueSet.ALL);
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "5000, 5000", "1000000, 5000", "100000000, 3000"})
  void aFilterShrinksToItsKeysAndKeepsThemAll(long rows, long keys) {
    KeyFilter roomy = KeyFilter.forRows(rows);
    for (long value = 0; value < keys; value++) {
      ByteSink key = new ByteSink();
      Keys.encode(Vector.of(SimpleType.BIGINT, List.of(value)).flatten(), 0, key);
      roomy.add(key);
    }
    byte[] bits = roomy.shrinkTo(keys);
    KeyFilter filter = KeyFilter.read(new ByteCursor(bits, 0, bits.length));
    LongPredicate passes = value -> filter.mayHave(KeyRange.covering(ValueSet.only(value)).get(0));

    assertThat((long) bits.length).isBetween(keys, 3 * keys + 32);
    assertThat(LongStream.range(0, keys).allMatch(passes)).isTrue();
    assertThat(LongStream.range(-5000, 0).filter(passes).count()).isLessThan(100);
  }

  @Test
  void tooManyKeysHaveNoFilter() {
    assertThat(KeyFilter.forRows(100_000_000).shrinkTo(100_000_000)).isEmpty();
  }

  @Test
  void everyFlippedByteAfterTheMagicIsSeenAndSoIsEveryCut() {
    write(SimpleType.BIGINT, List.of(column(20, row -> row % 7L), column(20, row -> null)));
    verify();
    for (int at = Root.MAGIC.length; at < stored.size(); at++) {
      int size = at;
      assertThatThrownBy(() -> Root.read(reader(), size)).isInstanceOf(Malformed.class);
      byte bit = (byte) (1 << random.nextInt(Byte.SIZE));
      stored.data()[at] ^= bit;
      assertThatThrownBy(this::verify).isInstanceOf(Malformed.class);
      stored.data()[at] ^= bit;
    }
  }

  @Test
  void aRootWithAnyByteChangedAndAValidChecksumIsSoundOrMalformed() {
    write(SimpleType.BIGINT, List.of(column(20, row -> row % 7L), column(20, row -> null)));
    byte[] bytes = stored.data();
    int trailer = stored.size() - 3 * Integer.BYTES - Root.MAGIC.length;
    int length = ByteCursor.intAt(bytes, trailer);
    int refused = 0;
    for (int at = trailer - length; at < trailer; at++) {
      byte sound = bytes[at];
      for (int value : new int[] {0, 0x7F, 0xFF, sound + 1, sound - 1}) {
        bytes[at] = (byte) value;
        stored.setInt(
            trailer + Integer.BYTES,
            Section.checksum(Arrays.copyOfRange(bytes, trailer - length, trailer), length));
        try {
          verify();
        } catch (Malformed e) {
          refused++;
        }
      }
      bytes[at] = sound;
    }
    assertThat(refused).isGreaterThan(length);
  }

  @Test
  void keysOutOfOrderAreNotWritten() {
    ColumnName name = new ColumnName(new FileColumn(List.of(0)), List.of("c"), "BIGINT");
    ColumnWriter column = new SidecarWriter(upload()).column(name, 2);
    assertThatThrownBy(
            () -> column.add(Vector.of(SimpleType.BIGINT, List.of(2L, 1L)), new long[] {0, 1}))
        .isInstanceOf(IllegalStateException.class);
  }

  private void verify() {
    Root.read(reader(), stored.size()).verify(reader(), List.of());
  }

  private static List<Object> column(int rows, IntFunction<Object> value) {
    return IntStream.range(0, rows).mapToObj(value).toList();
  }

  private Root write(DataType type, List<List<Object>> columns) {
    SidecarWriter writer = new SidecarWriter(upload());
    for (int i = 0; i < columns.size(); i++) {
      List<Object> values = columns.get(i);
      List<Integer> order =
          IntStream.range(0, values.size())
              .boxed()
              .sorted(Comparator.comparing(values::get, Comparator.nullsFirst(Values::compare)))
              .toList();
      ColumnName name =
          new ColumnName(new FileColumn(List.of(i)), List.of("c" + i), type.toString());
      ColumnWriter column = writer.column(name, values.size());
      column.add(
          Vector.of(type, order.stream().map(values::get).toList()),
          order.stream().mapToLong(row -> row).toArray());
      column.finish();
    }
    long size = writer.finish(DATA, columns.get(0).size(), new byte[0]);
    return Root.read(reader(), size);
  }

  private void checkSome(Root root, int slot, List<Object> values, int sets) {
    List<Object> present = values.stream().filter(Objects::nonNull).toList();
    for (int i = 0; i < sets; i++) {
      check(root, slot, values, KeysTest.someOf(present, random));
    }
  }

  private void check(Root root, int slot, List<Object> values, ValueSet wanted) {
    ColumnIndex index = root.columns().get(slot);
    KeyFilter filter = KeyFilter.read(root.filters().get(slot).fetch(reader()));
    LongStream.Builder found = LongStream.builder();
    for (KeyRange range : KeyRange.covering(wanted).stream().filter(filter::mayHave).toList()) {
      for (int i = index.firstBlock(range); i < index.endBlock(range); i++) {
        Block block = index.decode(i, index.blocks().get(i).fetch(reader()), root.positions());
        LongStream.of(block.find(range)).forEach(found);
      }
    }
    assertThat(found.build().sorted().toArray())
        .as("%s", wanted)
        .isEqualTo(
            IntStream.range(0, values.size())
                .filter(row -> wanted.contains(values.get(row)))
                .asLongStream()
                .toArray());
  }

  private RangeReader reader() {
    return new Tail(0, stored.toArray());
  }

  private Upload upload() {
    return new Upload() {
      @Override
      public void write(byte[] bytes, int at, int length) {
        stored.write(bytes, at, length);
      }

      @Override
      public boolean finish() {
        return true;
      }

      @Override
      public void close() {}
    };
  }
}
