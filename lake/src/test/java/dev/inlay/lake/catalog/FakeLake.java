package dev.inlay.lake.catalog;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileListing;
import dev.inlay.lake.layout.Layout;
import dev.inlay.lake.layout.PartitionFilter;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.text.csv.Csv;
import dev.inlay.lake.text.jsonl.Jsonl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A lake of stand-in files, each of which spells its own columns: {@code PAR1 id note:VARCHAR}. */
final class FakeLake implements FileFormat {
  private final Path root;

  /** The files whose columns were asked for. */
  final List<String> described = new CopyOnWriteArrayList<>();

  /** A source that only hands back what it was made from. */
  private record Unscanned(List<Field> columns, Layout layout) implements Source {
    @Override
    public Splits scan(ScanRequest request, QueryContext context) {
      throw new UnsupportedOperationException();
    }
  }

  FakeLake(Path root) {
    this.root = root;
  }

  /** Adds files with the one column {@code id}. */
  FakeLake with(String... paths) {
    for (String path : paths) {
      write(path, "PAR1 id");
    }
    return this;
  }

  FakeLake write(String path, String content) {
    try {
      Files.createDirectories(root.resolve(path).getParent());
      Files.writeString(root.resolve(path), content);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Adds a link. Both paths start at the lake's root. */
  FakeLake link(String path, String target) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.createSymbolicLink(root.resolve(path), root.resolve(target));
    return this;
  }

  Lake open() {
    return open("", LakeOptions.DEFAULTS);
  }

  Lake open(String inside, LakeOptions options) {
    return open(
        Address.of(root.resolve(inside).toString(), StorageOptions.NONE)
            .require(QueryContext.unlimited(1)),
        options);
  }

  Lake open(Entry location, LakeOptions options) {
    return new Lake(
        location,
        options,
        List.of(this, Csv.COMMAS, Csv.TABS, Jsonl.FORMAT),
        (name, columns, layout, estimates, sidecars) -> new Unscanned(columns, layout));
  }

  LakeTable table(String... name) {
    return open().table(List.of(name), QueryContext.unlimited(2));
  }

  static Layout layout(LakeTable table) {
    return ((Unscanned) table.source()).layout();
  }

  static List<DataFile> files(LakeTable table, PartitionFilter filter, QueryContext context) {
    try (FileListing listing = layout(table).list(filter, context)) {
      return Stream.generate(listing::next).takeWhile(Objects::nonNull).toList();
    }
  }

  /** Each file's name, followed by its keys if the table has any. */
  static List<String> files(LakeTable table) {
    return files(table, keys -> true, QueryContext.unlimited(2)).stream()
        .map(file -> file.file().name() + (file.keys().isEmpty() ? "" : " " + keys(table, file)))
        .toList();
  }

  private static List<String> keys(LakeTable table, DataFile file) {
    List<String> shown = new ArrayList<>();
    for (Field key : layout(table).partitionKeys()) {
      Object value = file.keys().get(shown.size());
      boolean isDate = key.type() == SimpleType.DATE && value != null;
      shown.add(String.valueOf(isDate ? LocalDate.ofEpochDay((Long) value) : value));
    }
    return shown;
  }

  @Override
  public List<String> extensions() {
    return List.of("parquet", "pq");
  }

  @Override
  public boolean recognises(StoredFile file, QueryContext context) {
    return text(file).startsWith("PAR1");
  }

  @Override
  public FileContents describe(StoredFile file, QueryContext context) {
    described.add(file.name());
    if (!recognises(file, context)) {
      throw new InlayException(ErrorCode.CORRUPT_FILE, file.path() + " is corrupt");
    }
    List<Field> fields =
        Stream.of(text(file).split(" "))
            .skip(1)
            .map(column -> (column + ":INTEGER").split(":"))
            .map(parts -> new Field(parts[0], SimpleType.valueOf(parts[1])))
            .toList();
    return new Contents(fields, List.of());
  }

  private record Contents(List<Field> fields, List<RowGroup> rowGroups) implements FileContents {}

  private static String text(StoredFile file) {
    try {
      return Files.readString(Path.of(file.path()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
