package dev.inlay.lake.scan;

import dev.inlay.engine.source.Source;
import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.Rounds;
import dev.inlay.lake.testkit.Scans;
import java.nio.file.Path;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is pushed into a scan, it answers as a loop over the written values does. */
class RandomScansTest {
  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Rounds.of(80));
  }

  static IntStream remoteSeeds() {
    return IntStream.range(0, Rounds.of(20));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithTheWrittenValues(int seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    RandomTable table = new RandomTable(folder, seed % 4, random);
    Source source = table.source;
    new RandomQuestions(table, source, random, (condition, counters) -> {}).checkAll();
  }

  /**
   * Round trips are so cheap that these small files are asked first, split and merged as large ones
   * are.
   */
  @ParameterizedTest
  @MethodSource("remoteSeeds")
  void agreesOnRemoteStorage(int seed) {
    Random random = new Random(new SplittableRandom(~seed).nextLong());
    RandomTable table = new RandomTable(folder, seed % 4, random);
    FakeBucket bucket = new FakeBucket(64 << 2 * (seed % 5)).putAll(folder);
    bucket.failOneIn(seed % 2 == 0 ? 0 : 20);
    Source source = Scans.open(bucket.location(), "t");
    new RandomQuestions(table, source, random, (condition, counters) -> {}).checkAll();
  }
}
