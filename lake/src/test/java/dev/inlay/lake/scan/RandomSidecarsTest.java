package dev.inlay.lake.scan;

import static dev.inlay.lake.testkit.IndexedTable.sidecarOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.index.build.Indexer;
import dev.inlay.lake.index.build.Indexer.Outcome;
import dev.inlay.lake.index.format.Root;
import dev.inlay.lake.testkit.Draws;
import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.IndexedTable;
import dev.inlay.lake.testkit.IndexedTable.Use;
import dev.inlay.lake.testkit.Recipe;
import dev.inlay.lake.testkit.Rounds;
import dev.inlay.lake.testkit.Sample;
import dev.inlay.lake.testkit.Unindexed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever befalls data files and their sidecars, a scan answers as a loop over the rows does. */
class RandomSidecarsTest {
  private static final int MISHAPS = 2;

  @TempDir Path folder;
  private Random random;
  private RandomTable table;
  private IndexedTable lake;
  private String[] columns;
  private State[] states;
  private int drafts;

  private int scansWithSoundSidecars;
  private int scansAnswered;
  private long staleFiles;

  private enum State {
    CURRENT,
    /** Only a lookup that reads the damaged part can tell. */
    DAMAGED,
    STALE,
    ABSENT
  }

  private enum Mishap {
    REWRITE,
    REWRITE_KEEPING_FOOTER,
    COPY,
    SWAP_DATA,
    SWAP_SIDECARS,
    TRUNCATE,
    FLIP,
    LATER_VERSION,
    DELETE
  }

  @Test
  void noMishapChangesAnAnswer() {
    for (int seed = 0; seed < Rounds.of(Mishap.values().length); seed++) {
      try {
        run(seed);
      } catch (IOException | RuntimeException | AssertionError e) {
        throw new AssertionError("Seed " + seed + ": " + e, e);
      }
    }
    // The others are settled by paths and statistics, gated, or on columns without an index.
    assertThat(scansAnswered).isGreaterThan(scansWithSoundSidecars / 2);

    assertThat(staleFiles).isPositive();
  }

  private void run(int seed) throws IOException {
    random = new Random(new SplittableRandom(seed).nextLong());
    Path root = folder.resolve("lake" + seed);
    table = new RandomTable(root, seed % 4, random);
    states = new State[table.samples.size()];
    IntStream.range(0, states.length)
        .filter(file -> random.nextBoolean())
        .forEach(file -> Unindexed.rewrite(root.resolve(RandomTable.file(file))));
    double share = random.nextInt(8) == 0 ? 0.05 : 1;
    lake =
        random.nextInt(3) == 0
            ? IndexedTable.remote(root, new FakeBucket(64 << random.nextInt(12)), "t", share)
            : IndexedTable.local(root, "t", share);
    columns =
        table.columns.stream()
            .filter(column -> column.name().equals("c0") || random.nextInt(12) > 0)
            .map(ScanColumn::name)
            .toArray(String[]::new);
    List<Integer> scalars = table.allColumns(Indexer::accepts);
    scalars.remove(scalars.size() - 1); // The partition key is in no file.
    Collections.nCopies(8, scalars).forEach(table.filtered::addAll);
    assertThat(index()).containsOnly(Outcome.BUILT);
    ask();
    for (int i = 0; i < MISHAPS; i++) {
      List<Mishap> all = List.of(Mishap.values());
      Mishap mishap = i == 0 ? all.get(seed % all.size()) : Draws.oneOf(all, random);
      int file = random.nextInt(states.length);
      befall(mishap, file, (file + 1) % states.length);
      table.reread(lake.source());
      ask();
      mend(mishap);
    }
    ask();
  }

  private void befall(Mishap mishap, int file, int other) throws IOException {
    String data = RandomTable.file(file);
    String sidecar = sidecarOf(data);
    byte[] bytes = lake.read(sidecar);
    states[file] = State.STALE;
    switch (mishap) {
      case REWRITE -> {
        int rows = random.nextInt(1, 300);
        lake.write(
            data,
            draft(
                Sample.draw(table.samples.get(file).columns(), rows, random),
                Recipe.draw(rows, random)));
      }
      case REWRITE_KEEPING_FOOTER -> shuffleFirstColumn(file);
      case COPY -> lake.write(data, lake.read(data));
      case SWAP_DATA -> {
        swap(data, RandomTable.file(other));
        states[other] = State.STALE;
      }
      case SWAP_SIDECARS -> {
        swap(sidecar, sidecarOf(RandomTable.file(other)));
        states[other] = other == file ? State.CURRENT : State.STALE;
      }
      case TRUNCATE -> lake.write(sidecar, Arrays.copyOf(bytes, random.nextInt(bytes.length)));
      case FLIP -> {
        bytes[random.nextInt(bytes.length)] ^= (byte) random.nextInt(1, 256);
        lake.write(sidecar, bytes);
        states[file] = State.DAMAGED;
      }
      case LATER_VERSION -> {
        bytes[bytes.length - Long.BYTES - Integer.BYTES] = Root.VERSION + 1;
        lake.write(sidecar, bytes);
      }
      case DELETE -> {
        lake.remove(sidecar);
        states[file] = State.ABSENT;
      }
    }
  }

  /** Indexing again touches the sidecars that need it, and no other. */
  private void mend(Mishap mishap) {
    State[] before = states.clone();
    List<Outcome> outcomes = index();
    for (int file = 0; file < before.length; file++) {
      if (before[file] == State.CURRENT) {
        assertThat(outcomes.get(file)).isEqualTo(Outcome.UNCHANGED);
      } else if (mishap == Mishap.COPY) {
        assertThat(outcomes.get(file)).isEqualTo(Outcome.RENEWED);
      } else if (before[file] != State.DAMAGED) {
        assertThat(outcomes.get(file)).isNotEqualTo(Outcome.UNCHANGED);
      }
    }
  }

  /** Plain values in one page take the same room in any order. */
  private void shuffleFirstColumn(int file) throws IOException {
    Sample sample = table.samples.get(file);
    int count = sample.rows().size();
    Recipe plain =
        new Recipe(
            Encoding.PLAIN,
            WriterVersion.PARQUET_1_0,
            CompressionCodecName.UNCOMPRESSED,
            count,
            count,
            Set.of());
    byte[] before = draft(sample, plain);
    lake.write(RandomTable.file(file), before);
    index();

    List<List<Object>> rows = sample.rows().stream().<List<Object>>map(ArrayList::new).toList();
    List<List<Object>> filled = rows.stream().filter(row -> row.get(0) != null).toList();
    for (int i = 1; i < filled.size(); i++) {
      filled.get(i).set(0, filled.get(random.nextInt(i)).set(0, filled.get(i).get(0)));
    }
    byte[] after = draft(new Sample(sample.columns(), rows), plain);
    assertThat(after.length).isEqualTo(before.length);
    int footer = before.length - Long.BYTES - ByteCursor.intAt(before, before.length - Long.BYTES);
    assertThat(Arrays.mismatch(before, footer, before.length, after, footer, after.length))
        .isNegative();
    lake.write(RandomTable.file(file), after);
    states[file] = State.STALE;
  }

  private byte[] draft(Sample sample, Recipe recipe) throws IOException {
    Path path = folder.resolve("draft" + drafts++);
    recipe.write(sample, path);
    return Files.readAllBytes(path);
  }

  private void swap(String one, String other) {
    byte[] first = lake.read(one);
    lake.write(one, lake.read(other));
    lake.write(other, first);
  }

  private List<Outcome> index() {
    Arrays.fill(states, State.CURRENT);
    return lake.index(columns);
  }

  private void ask() {
    new RandomQuestions(table, lake.source(), random, this::checkCounters).checkAll();
  }

  private void checkCounters(Condition condition, Counters counters) {
    Use use = Use.of(counters);
    assertThat(use.stale()).isLessThanOrEqualTo(files(State.STALE) + files(State.DAMAGED));
    assertThat(use.hits() + use.misses() + use.skipped())
        .isLessThanOrEqualTo(files(State.CURRENT) + files(State.DAMAGED));
    staleFiles += use.stale();
    if (files(State.CURRENT) == states.length && condition.leaves().findAny().isPresent()) {
      scansWithSoundSidecars++;
      scansAnswered += use.hits() + use.misses() > 0 ? 1 : 0;
    }
  }

  private long files(State state) {
    return Stream.of(states).filter(state::equals).count();
  }
}
