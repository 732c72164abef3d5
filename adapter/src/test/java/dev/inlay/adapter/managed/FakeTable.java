package dev.inlay.adapter.managed;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.DataType;
import dev.inlay.lake.format.FieldIds;
import dev.inlay.lake.layout.FileView;
import dev.inlay.lake.layout.WantedRows;
import dev.inlay.lake.managed.DeleteFile;
import dev.inlay.lake.managed.ListedFiles;
import dev.inlay.lake.managed.ManagedFile;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.ManagedView;
import dev.inlay.lake.managed.MappedField;
import dev.inlay.lake.managed.TableSnapshot;
import dev.inlay.lake.managed.TableVersion;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.address.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table whose version {@code n} was committed at noon UTC on day {@code n + 1} of 2024. */
final class FakeTable implements ManagedTable {
  private static final Instant FIRST = Instant.parse("2024-01-01T12:00:00Z");

  private final Folder root;
  private final List<Version> versions = new CopyOnWriteArrayList<>();

  /** A file, the value of the partition column {@code day} in it, and its deletes. */
  record Part(String path, String day, List<DeleteFile> deletes) {}

  FakeTable(Path folder) throws IOException {
    Files.createDirectories(folder.resolve("data"));
    Files.createDirectories(folder.resolve("metadata"));
    Files.writeString(folder.resolve("metadata/v1.metadata.json"), "{}");
    Address address = Address.of(folder.toString(), StorageOptions.NONE);
    root = new Folder(address.storage(), address.path());
    FakeFormat.TABLES.put(List.of(root.path()), this);
  }

  static MappedField column(String name, DataType type, String stored) {
    return new MappedField(name, type, FieldIds.MISSING, List.of(stored), List.of(), null);
  }

  void commit(List<MappedField> schema, Part... parts) {
    versions.add(new Version(versions.size(), root, schema, List.of(parts)));
  }

  @Override
  public TableSnapshot snapshot(TableVersion version, QueryContext context) {
    long number = versions.size() - 1;
    if (version instanceof TableVersion.Numbered numbered) {
      number = numbered.number();
    } else if (version instanceof TableVersion.AsOf asOf) {
      long days = Math.floorDiv(Duration.between(FIRST, asOf.time()).toSeconds(), 86_400);
      number = Math.min(number, days);
    }
    if (number < 0 || number >= versions.size()) {
      throw new InlayException(ErrorCode.INVALID_ARGUMENT, "There is no version " + number);
    }
    return versions.get((int) number);
  }

  @Override
  public List<Change> history(QueryContext context) {
    return IntStream.range(0, versions.size())
        .mapToObj(i -> new Change(i, FIRST.plus(Duration.ofDays(i)), "append", "{}"))
        .toList();
  }

  private record Version(long number, Folder root, List<MappedField> schema, List<Part> parts)
      implements TableSnapshot {
    @Override
    public List<String> partitionColumns() {
      return List.of("day");
    }

    @Override
    public long estimatedRows() {
      return -1;
    }

    @Override
    public Stream<ManagedFile> files(WantedRows wanted, QueryContext context) {
      return parts.stream().map(part -> file(part, context));
    }

    private ManagedFile file(Part part, QueryContext context) {
      Address address = new Address(root.storage(), root.pathOf(part.path()));
      FileView.Constant day =
          new FileView.Constant("day", LocalDate.parse(part.day()).toEpochDay());
      return new ManagedFile(
          address,
          ListedFiles.require(address, context).size(),
          "parquet",
          new ManagedView(schema, List.of(day), part.deletes()),
          column -> ValueSet.ALL);
    }
  }
}
