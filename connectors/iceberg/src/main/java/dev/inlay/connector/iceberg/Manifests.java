package dev.inlay.connector.iceberg;

import dev.inlay.connector.iceberg.storage.AvroCodecs;
import dev.inlay.connector.iceberg.storage.Failures;
import dev.inlay.connector.iceberg.storage.StorageFileIo;
import dev.inlay.connector.iceberg.storage.TablePaths;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.managed.ListedFiles;
import dev.inlay.lake.storage.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableByteArrayInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Reads manifest lists and manifests, and keeps them for later queries. */
final class Manifests {
  private static final int SYNC_BYTES = 16;
  private static final int BYTES_PER_MANIFEST = 1000;

  private final TablePaths paths;
  private final QueryContext context;

  private record ManifestList(List<ManifestFile> manifests) implements FileCache.Part {
    @Override
    public long retainedBytes() {
      return (long) BYTES_PER_MANIFEST * manifests.size();
    }
  }

  private record Entries(List<ManifestEntry> entries) implements FileCache.Part {
    @Override
    public long retainedBytes() {
      return entries.stream().mapToLong(ManifestEntry::retainedBytes).sum();
    }
  }

  Manifests(TablePaths paths, QueryContext context) {
    this.paths = paths;
    this.context = context;
    AvroCodecs.register();
  }

  List<ManifestFile> of(Snapshot snapshot) {
    if (snapshot.manifestListLocation() == null) {
      // Format version 1 may name its manifests in the metadata file.
      return Failures.parsing(
          "The snapshot " + snapshot.snapshotId(),
          () -> manifests(snapshot, new StorageFileIo(paths, context)));
    }
    StoredFile file = ListedFiles.require(paths.resolve(snapshot.manifestListLocation()), context);
    Failures.Parsing<ManifestList> read =
        () -> new ManifestList(manifests(snapshot, new OneFile(readAvro(file))));
    return FileCache.get(file, ManifestList.class, 0, () -> Failures.parsing(file.path(), read))
        .manifests();
  }

  List<ManifestEntry> entries(ManifestFile manifest, PartitionSpec spec) {
    if (manifest.keyMetadata() != null && manifest.keyMetadata().hasRemaining()) {
      throw Failures.unsupported(manifest.path(), "encryption");
    }
    StoredFile file = ListedFiles.require(paths.resolve(manifest.path()), context);
    // Entries inherit the sequence number, so it is part of the key.
    return FileCache.get(
            file,
            Entries.class,
            manifest.sequenceNumber(),
            () -> Failures.parsing(file.path(), () -> read(file, manifest, spec)))
        .entries();
  }

  /** A snapshot holds on to its manifests and their reader, so the cached one is not asked. */
  private static List<ManifestFile> manifests(Snapshot snapshot, FileIO io) {
    return SnapshotParser.fromJson(SnapshotParser.toJson(snapshot)).allManifests(io);
  }

  private Entries read(StoredFile file, ManifestFile manifest, PartitionSpec spec)
      throws IOException {
    FileIO io = new OneFile(readAvro(file));
    Map<Integer, PartitionSpec> specs = Map.of(spec.specId(), spec);
    List<ManifestEntry> entries = new ArrayList<>();
    try (CloseableIterable<? extends ContentFile<?>> files =
        manifest.content() == ManifestContent.DATA
            ? ManifestFiles.read(manifest, io, specs)
            : ManifestFiles.readDeleteManifest(manifest, io, specs)) {
      for (ContentFile<?> listed : files) {
        context.cancellation().check();
        entries.add(ManifestEntry.of(listed, spec.specId(), spec.partitionType()));
      }
    }
    Malformed.require(
        manifest.addedFilesCount() == null
            || manifest.existingFilesCount() == null
            || entries.size() >= manifest.addedFilesCount() + manifest.existingFilesCount(),
        "it has fewer files than the manifest list says");
    return new Entries(List.copyOf(entries));
  }

  /** Avro's reader would take a block that is cut short for the end of the file. */
  private byte[] readAvro(StoredFile file) throws IOException {
    byte[] bytes = StorageFileIo.readWhole(file, context);
    try (DataFileReader<Object> header =
        new DataFileReader<>(new SeekableByteArrayInput(bytes), new GenericDatumReader<>())) {
      int end = (int) header.previousSync();
      Malformed.require(
          Arrays.equals(
              bytes, end - SYNC_BYTES, end, bytes, bytes.length - SYNC_BYTES, bytes.length),
          "it is cut short");
    }
    return bytes;
  }

  /** Gives Iceberg's reader the one file that it will ask for. */
  private record OneFile(byte[] bytes) implements FileIO {
    @Override
    public InputFile newInputFile(String location) {
      return new InMemoryInputFile(location, bytes);
    }

    @Override
    public OutputFile newOutputFile(String location) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void deleteFile(String location) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Map<String, String> properties() {
      return Map.of();
    }
  }
}
