package dev.inlay.connector.iceberg;

import dev.inlay.connector.iceberg.storage.StorageFileIo;
import dev.inlay.connector.iceberg.storage.TablePaths;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.local.LocalStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Types.StructType;

/** A table that Iceberg's own library writes, with a file {@code vN.metadata.json} a commit. */
final class WrittenTable implements TableOperations {
  final Table table;
  private final FileIO io;
  private TableMetadata current;
  private int version;

  /** The location is the one that is recorded, which need not be the folder. */
  WrittenTable(Path folder, String location, int format, Schema schema, PartitionSpec spec) {
    Folder root = new Folder(LocalStorage.INSTANCE, folder.toString());
    TableFolder place = new TableFolder(root, Boundary.OPEN, StorageOptions.NONE);
    io = new StorageFileIo(TablePaths.of(place, location), QueryContext.unlimited(1));
    Map<String, String> properties =
        Map.of("format-version", "" + format, "write.parquet.compression-codec", "uncompressed");
    commit(null, TableMetadata.newTableMetadata(schema, spec, location, properties));
    table = new BaseTable(this, folder.toString());
  }

  WrittenTable(Path folder, int format, Schema schema, PartitionSpec spec) {
    this(folder, "file:" + folder, format, schema, spec);
  }

  static Record record(StructType type, Object... values) {
    Record record = GenericRecord.create(type);
    for (int i = 0; i < values.length; i++) {
      record.set(i, values[i]);
    }
    return record;
  }

  Record row(Object... values) {
    return record(table.schema().asStruct(), values);
  }

  /** Commits a file for each partition, and returns the first. */
  DataFile append(Record... rows) throws IOException {
    Map<PartitionKey, List<Record>> partitions = new LinkedHashMap<>();
    for (Record row : rows) {
      PartitionKey key = new PartitionKey(table.spec(), table.schema());
      key.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(row));
      partitions.computeIfAbsent(key, absent -> new ArrayList<>()).add(row);
    }
    List<DataFile> files = new ArrayList<>();
    for (var partition : partitions.entrySet()) {
      files.add(write(partition.getKey(), partition.getValue()));
    }
    var append = table.newFastAppend();
    files.forEach(append::appendFile);
    append.commit();
    return files.get(0);
  }

  DataFile write(StructLike partition, List<Record> rows) throws IOException {
    var writer = writers().build().newDataWriter(newFile(), table.spec(), partition);
    try (writer) {
      rows.forEach(writer::write);
    }
    return writer.toDataFile();
  }

  /** Deletes the same positions from each of some files of one partition. */
  DeleteFile positions(List<DataFile> files, long... positions) throws IOException {
    DataFile first = files.get(0);
    var writer =
        writers().build().newPositionDeleteWriter(newFile(), specOf(first), first.partition());
    try (writer) {
      for (String path : files.stream().map(DataFile::location).sorted().toList()) {
        for (long position : positions) {
          writer.write(PositionDelete.<Record>create().set(path, position));
        }
      }
    }
    return writer.toDeleteFile();
  }

  DeleteFile vector(DataFile file, long... positions) throws IOException {
    var names = OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build();
    var writer = new BaseDVFileWriter(names, path -> null);
    try (writer) {
      for (long position : positions) {
        writer.delete(file.location(), position, specOf(file), file.partition());
      }
    }
    return writer.result().deleteFiles().get(0);
  }

  /** Deletes rows by some columns, in the partition of a file. */
  DeleteFile equal(DataFile beside, List<String> columns, Object[]... rows) throws IOException {
    Schema keys = table.schema().select(columns);
    var writer =
        writers()
            .equalityDeleteRowSchema(keys)
            .equalityFieldIds(
                columns.stream().mapToInt(name -> keys.findField(name).fieldId()).toArray())
            .build()
            .newEqualityDeleteWriter(newFile(), specOf(beside), beside.partition());
    try (writer) {
      Stream.of(rows).forEach(row -> writer.write(record(keys.asStruct(), row)));
    }
    return writer.toDeleteFile();
  }

  void delete(DeleteFile... files) {
    RowDelta delta = table.newRowDelta();
    Stream.of(files).forEach(delta::addDeletes);
    delta.commit();
  }

  long snapshotId() {
    return table.currentSnapshot().snapshotId();
  }

  @Override
  public TableMetadata current() {
    return current;
  }

  @Override
  public TableMetadata refresh() {
    return current;
  }

  @Override
  public void commit(TableMetadata base, TableMetadata next) {
    String path = next.location() + "/metadata/v" + ++version + ".metadata.json";
    TableMetadataParser.write(next, io.newOutputFile(path));
    current = TableMetadataParser.read(io, path);
  }

  @Override
  public FileIO io() {
    return io;
  }

  @Override
  public String metadataFileLocation(String name) {
    return current.location() + "/metadata/" + name;
  }

  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(current.location(), current.properties());
  }

  private PartitionSpec specOf(DataFile file) {
    return table.specs().get(file.specId());
  }

  private GenericFileWriterFactory.Builder writers() {
    return new GenericFileWriterFactory.Builder(table);
  }

  private EncryptedOutputFile newFile() {
    return OutputFileFactory.builderFor(table, 0, 0).build().newOutputFile();
  }
}
