package dev.inlay.lake.layout.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inlay.engine.type.ValueText;
import dev.inlay.fuzz.MemoryStorage;
import dev.inlay.fuzz.Tables;
import dev.inlay.fuzz.Target;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileListing;
import dev.inlay.lake.layout.Layout;
import dev.inlay.lake.layout.PartitionFilter;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A glob on the first line, and on each further line a folder that holds one data file. */
public final class PathsFuzzer implements Target {
  private static final String TABLE = "fuzzed";
  private static final int MAX_FOLDERS = 6;

  @Override
  public List<byte[]> seeds() {
    return Target.utf8(
        "**/*.parquet\nregion=eu/n=7\nregion=__HIVE_DEFAULT_PARTITION__/n=%3007\nREGION=a%2Fb",
        "year_20[0-9][!1]/*/day_?4/**\nyear_2020/month_03/day_04/by_hour/hour=5\nyear_2020/month_2",
        "*/**\n2020/03/04/05\n2020-03-05/as_at_20200306-010203\n2020/03/06",
        "dt=*/*/*\ndt=2020-03-04/k=-1\nyear=2020/month=3/day=4");
  }

  @Override
  public String place() {
    return TABLE;
  }

  @Override
  public void read(byte[] input) {
    List<String> lines = List.of(new String(input, UTF_8).split("\n", -1));
    checkRoundTrip(lines.get(0), lines.get(lines.size() - 1));
    MemoryStorage storage = MemoryStorage.emptied();
    lines.stream()
        .skip(1)
        .limit(MAX_FOLDERS)
        .map(folder -> TABLE + "/" + folder + "/a.parquet")
        .filter(key -> storage.resolve(storage.root().pathOf(key)).endsWith("/" + key))
        .filter(key -> !key.contains("//"))
        .forEach(key -> storage.put(key, new byte[] {1}));
    Lake lake = Lake.open(MemoryStorage.LOCATION, LakeOptions.DEFAULTS);
    checkPruning(lake.layoutOf(List.of(TABLE), Tables.context()));
    checkPruning(lake.layoutOf(List.of(TABLE + "/" + lines.get(0)), Tables.context()));
  }

  /** The name that is written for a key and a text is one visible folder, which reads as both. */
  private static void checkRoundTrip(String key, String text) {
    if (key.isEmpty() || 3 * (key + "=" + text).getBytes(UTF_8).length > 255) {
      return;
    }
    String name = FolderNames.hive(key, text);
    assertFalse(name.contains("/") || FileFormats.isHidden(name), name);
    HiveLabel label = HiveLabel.parse(name);
    assertEquals(key, label.key());
    assertEquals(text, ValueText.format(label.value(label.type()), label.type(), ZoneOffset.UTC));
  }

  /** No file is listed twice, and a condition that asks for a file's own keys keeps the file. */
  private static void checkPruning(Layout layout) {
    List<DataFile> files = list(layout, possible -> true);
    assertEquals(files.size(), files.stream().map(DataFile::file).distinct().count());
    for (DataFile file : files) {
      PartitionFilter own =
          possible ->
              IntStream.range(0, possible.size())
                  .allMatch(key -> possible.get(key).contains(file.keys().get(key)));
      assertTrue(list(layout, own).contains(file), file.file().path());
    }
  }

  private static List<DataFile> list(Layout layout, PartitionFilter filter) {
    try (FileListing listing = layout.list(filter, Tables.context())) {
      return Stream.generate(listing::next).takeWhile(Objects::nonNull).toList();
    }
  }
}
