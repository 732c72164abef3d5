package dev.inlay.lake.parquet;

import static dev.inlay.lake.testkit.Scans.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.source.Source;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.testkit.Draws;
import dev.inlay.lake.testkit.Encoders;
import dev.inlay.lake.testkit.Leaf;
import dev.inlay.lake.testkit.Member;
import dev.inlay.lake.testkit.Nested;
import dev.inlay.lake.testkit.Recipe;
import dev.inlay.lake.testkit.Recipe.Extra;
import dev.inlay.lake.testkit.Sample;
import dev.inlay.lake.testkit.Scans;
import dev.inlay.lake.testkit.Spread;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.EncodingStats;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every type in every encoding comes back as parquet-java was given it. */
class EncodingsTest {
  @TempDir Path folder;
  private final Random random = new Random(1);
  private int files;

  static Stream<Arguments> encodings() {
    return Encoders.ALL.stream()
        .flatMap(each -> Stream.of(WriterVersion.values()).map(page -> Arguments.of(each, page)));
  }

  @ParameterizedTest
  @MethodSource("encodings")
  void readsEveryType(Encoding encoding, WriterVersion version) {
    for (Leaf leaf : Leaf.ALL) {
      if (Encoders.suits(encoding, leaf.stored().getPrimitiveTypeName())) {
        List<Member> columns =
            List.of(
                new Member("required", leaf, 0),
                new Member("some", leaf, 0.2),
                new Member("rare", leaf, 0.99),
                new Member("none", leaf, 1));
        Spread first = encoding.usesDictionary() ? Spread.FEW : Spread.SCATTERED;
        Iterator<Spread> spreads =
            List.of(first, Draws.oneOf(List.of(Spread.values()), random), Spread.SCATTERED, first)
                .iterator();
        Recipe recipe =
            new Recipe(encoding, version, CompressionCodecName.UNCOMPRESSED, 300, 700, Set.of());

        ParquetMetadata footer =
            roundTrip(Sample.draw(columns, 801, spreads::next, random), recipe);

        assertThat(firstChunk(footer).getEncodingStats().getDataEncodings())
            .anyMatch(
                used -> used == encoding || (used.usesDictionary() && encoding.usesDictionary()));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(WriterVersion.class)
  void readsPastADictionaryThatOverflowed(WriterVersion version) {
    Recipe recipe =
        new Recipe(
            Encoding.RLE_DICTIONARY,
            version,
            CompressionCodecName.SNAPPY,
            100,
            1000,
            Set.of(Extra.SMALL_DICTIONARIES));
    for (Leaf leaf : Leaf.ALL) {
      // Booleans have no dictionary, and one of single bytes never pays for itself.
      if (leaf.type() != SimpleType.BOOLEAN && leaf.stored().getTypeLength() != 1) {
        List<Member> columns = List.of(new Member("a", leaf, 0), new Member("b", leaf, 0.3));
        Sample sample = Sample.draw(columns, 1000, () -> Spread.GROWING, random);

        EncodingStats pages = firstChunk(roundTrip(sample, recipe)).getEncodingStats();

        assertThat(pages.hasDictionaryEncodedPages() && pages.hasNonDictionaryEncodedPages())
            .as("%s falls back", leaf)
            .isTrue();
      }
    }
  }

  @ParameterizedTest
  @EnumSource(WriterVersion.class)
  void readsEveryCodecWithPagesLongerThanABatch(WriterVersion version) {
    List<Member> columns =
        List.of(
            new Member("number", Leaf.LONG, 0),
            new Member("text", Leaf.TEXT, 0.1),
            new Member("nothing", Leaf.INT, 1));
    for (CompressionCodecName codec : Recipe.CODECS) {
      Encoding encoding = Draws.oneOf(Encoders.ALL, random);
      roundTrip(
          Sample.draw(columns, 13_000, random),
          new Recipe(encoding, version, codec, 9001, 20_000, Set.of(Extra.CHECKSUMS)));
    }
  }

  @Test
  void readsFilesOfFewRows() {
    for (int rows = 0; rows < 70; rows++) {
      List<Member> columns =
          IntStream.range(0, 6).mapToObj(i -> Nested.member("c" + i, 0, random)).toList();
      roundTrip(Sample.draw(columns, rows, random), Recipe.draw(rows, random));
    }
  }

  private ParquetMetadata roundTrip(Sample sample, Recipe recipe) {
    String name = "t" + files++;
    ParquetMetadata footer = recipe.write(sample, folder.resolve(name + ".parquet"));
    Source source = Scans.open(folder, name);
    assertThat(source.columns()).isEqualTo(sample.fields());
    assertSameRows(Scans.rows(source), sample.rows(), sample.columns() + " " + recipe);
    return footer;
  }

  private static ColumnChunkMetaData firstChunk(ParquetMetadata footer) {
    return footer.getBlocks().get(0).getColumns().get(0);
  }
}
