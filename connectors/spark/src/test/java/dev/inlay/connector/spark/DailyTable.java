package dev.inlay.connector.spark;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.format.FieldIds;
import dev.inlay.lake.layout.FileView;
import dev.inlay.lake.layout.WantedRows;
import dev.inlay.lake.managed.ListedFiles;
import dev.inlay.lake.managed.ManagedFile;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.ManagedView;
import dev.inlay.lake.managed.MappedField;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.managed.TableFormat;
import dev.inlay.lake.managed.TableSnapshot;
import dev.inlay.lake.managed.TableVersion;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.address.Address;
import java.util.List;
import java.util.stream.Stream;

/**
 * Stands in for Iceberg. Version 0 is not partitioned and has {@code all.parquet}. Version 1 adds
 * {@code 1.parquet} and {@code 2.parquet}, each with that day of January 1970. Version 2 is
 * refused.
 */
public final class DailyTable implements TableFormat {
  private static final List<MappedField> SCHEMA =
      List.of(column("id", SimpleType.BIGINT), column("day", SimpleType.DATE));

  @Override
  public String name() {
    return "iceberg";
  }

  @Override
  public ManagedTable open(TableFolder folder) {
    return new ManagedTable() {
      @Override
      public TableSnapshot snapshot(TableVersion version, QueryContext context) {
        if (version instanceof TableVersion.Numbered numbered && numbered.number() < 2) {
          return new Numbered(numbered.number(), folder.root());
        }
        throw new InlayException(ErrorCode.UNSUPPORTED, "Teleporting is not supported");
      }

      @Override
      public List<Change> history(QueryContext context) {
        return List.of();
      }
    };
  }

  private static MappedField column(String name, DataType type) {
    return new MappedField(name, type, FieldIds.MISSING, List.of(name), List.of(), null);
  }

  private record Numbered(long number, Folder root) implements TableSnapshot {
    @Override
    public List<MappedField> schema() {
      return SCHEMA;
    }

    @Override
    public List<String> partitionColumns() {
      return number == 0 ? List.of() : List.of("day");
    }

    @Override
    public long estimatedRows() {
      return -1;
    }

    @Override
    public Stream<ManagedFile> files(WantedRows wanted, QueryContext context) {
      return Stream.concat(
          Stream.of(file("all", List.of(), context)),
          Stream.of(1L, 2L)
              .filter(day -> number > 0)
              .map(
                  day ->
                      file(
                          day.toString(),
                          List.of(new FileView.Constant("day", day - 1)),
                          context)));
    }

    private ManagedFile file(String name, List<FileView.Constant> partition, QueryContext context) {
      Address address = new Address(root.storage(), root.pathOf("data/" + name + ".parquet"));
      return new ManagedFile(
          address,
          ListedFiles.require(address, context).size(),
          "parquet",
          new ManagedView(SCHEMA, partition, List.of()),
          column -> ValueSet.ALL);
    }
  }
}
