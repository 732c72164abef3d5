package dev.inlay.lake.scan;

import static dev.inlay.lake.testkit.Scans.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.testkit.Leaf;
import dev.inlay.lake.testkit.Member;
import dev.inlay.lake.testkit.Recipe;
import dev.inlay.lake.testkit.Recipe.Extra;
import dev.inlay.lake.testkit.Sample;
import dev.inlay.lake.testkit.Scans;
import dev.inlay.lake.testkit.Spread;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each kind of evidence saves work for every type that can have it, and loses no row. */
class EvidenceTest {
  private static final int ROWS = 400;

  @TempDir Path folder;
  private final Random random = new Random(4);

  /** Booleans have too few values to tell row groups apart. */
  static Stream<Leaf> leaves() {
    return Leaf.ALL.stream().filter(leaf -> leaf.type() != SimpleType.BOOLEAN);
  }

  /** The bounds of INT96 and of BSON are not used. */
  static Stream<Leaf> bounded() {
    return leavesExcept("int96|BSON");
  }

  /** Nor are the blooms of INT96, of FLOAT16, or of decimals that have no one stored length. */
  static Stream<Leaf> hashed() {
    return leavesExcept("int96|FLOAT16|binary.*DECIMAL");
  }

  private static Stream<Leaf> leavesExcept(String declarations) {
    return leaves().filter(leaf -> !Pattern.compile(declarations).matcher(leaf.toString()).find());
  }

  @ParameterizedTest
  @MethodSource("bounded")
  void statisticsSkipRowGroupsAndPages(Leaf leaf) {
    Counters counters = lookUp(leaf, Spread.SORTED, Encoding.PLAIN, Set.of(Extra.STATISTICS));
    assertThat(counters.get(Counter.ROW_GROUPS_SKIPPED_BY_STATS)).isPositive();
    assertThat(counters.get(Counter.PAGES_SKIPPED)).isPositive();
  }

  @ParameterizedTest
  @MethodSource("hashed")
  void bloomsSkipRowGroups(Leaf leaf) {
    Counters counters = lookUp(leaf, Spread.SORTED, Encoding.PLAIN, Set.of(Extra.BLOOMS));
    assertThat(counters.get(Counter.ROW_GROUPS_SKIPPED_BY_BLOOM)).isPositive();
  }

  @ParameterizedTest
  @MethodSource("leaves")
  void dictionariesSkipRowGroups(Leaf leaf) {
    Counters counters = lookUp(leaf, Spread.RUNS, Encoding.RLE_DICTIONARY, Set.of());
    assertThat(counters.get(Counter.ROW_GROUPS_SKIPPED_BY_DICTIONARY)).isPositive();
  }

  /** Looks up a value from the middle of each row group. */
  private Counters lookUp(Leaf leaf, Spread spread, Encoding encoding, Set<Extra> extras) {
    Sample sample = Sample.draw(List.of(new Member("c", leaf, 0)), ROWS, () -> spread, random);
    new Recipe(encoding, WriterVersion.PARQUET_2_0, CompressionCodecName.ZSTD, 25, 100, extras)
        .write(sample, folder.resolve("t.parquet"));
    Source source = Scans.open(folder, "t");
    QueryContext context = QueryContext.unlimited(1);
    for (int middle = 60; middle < ROWS; middle += 100) {
      ValueSet wanted = ValueSet.only(sample.rows().get(middle).get(0));
      assertSameRows(
          Scans.firstColumnIn(wanted, source, context),
          sample.rows().stream().filter(row -> wanted.contains(row.get(0))).toList(),
          wanted);
    }
    return context.counters();
  }
}
