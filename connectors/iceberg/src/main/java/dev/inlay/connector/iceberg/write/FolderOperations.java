package dev.inlay.connector.iceberg.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.connector.iceberg.storage.MetadataFolder;
import dev.inlay.connector.iceberg.storage.MetadataName;
import dev.inlay.connector.iceberg.storage.StorageFileIo;
import dev.inlay.connector.iceberg.storage.TablePaths;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.managed.NewFiles;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StorageWriter.IfExists;
import dev.inlay.lake.storage.StoredFile;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.inmemory.InMemoryOutputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.util.LocationUtil;
import org.jspecify.annotations.Nullable;

/**
 * Commits to a table in a folder by creating its next metadata file, if that is absent. Writers
 * that start from one version choose the same name, so only one of them succeeds.
 */
final class FolderOperations implements TableOperations {
  /** Readers add this to a hint that lacks it. A compressed file is named in full. */
  private static final String ENDING = "(?<!\\.gz)\\.metadata\\.json$";

  private static final int READ_TRIES = 4;

  private final TableFolder table;
  private final Folder metadataFolder;
  private final String location;
  private final FileIO io;
  private final NewFiles files;
  private final QueryContext context;
  private MetadataFolder.@Nullable Current current;
  private boolean committed;

  /** {@code location} is the folder, as the table's records spell it. */
  FolderOperations(
      TableFolder table,
      String location,
      MetadataFolder.@Nullable Current current,
      NewFiles files,
      QueryContext context) {
    this.files = files;
    this.table = table;
    this.metadataFolder =
        new Folder(table.root().storage().uncached(), table.root().pathOf(MetadataFolder.NAME));
    this.location = location;
    this.io = new StorageFileIo(TablePaths.of(table, location), context);
    this.current = current;
    this.context = context;
  }

  /** The table's newest version at this moment. */
  static MetadataFolder.@Nullable Current look(TableFolder table, QueryContext context) {
    Folder root = new Folder(table.root().storage().uncached(), table.root().path());
    return steadily(() -> MetadataFolder.current(root, context.afresh().quiet()));
  }

  boolean hasCommitted() {
    return committed;
  }

  @Override
  public @Nullable TableMetadata current() {
    return current == null ? null : current.metadata();
  }

  @Override
  public @Nullable TableMetadata refresh() {
    MetadataFolder.Current now = look(table, context);
    if (current != null
        && (now == null || !Objects.equals(now.metadata().uuid(), current.metadata().uuid()))) {
      throw new InlayException(
          ErrorCode.CONFLICT,
          "Another program replaced or removed %s meanwhile, so nothing was changed"
              .formatted(table.root().path()));
    }
    // The library takes another object for another version.
    if (current == null || !current.name().equals(requireNonNull(now).name())) {
      current = now;
    }
    return current();
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void commit(@Nullable TableMetadata base, TableMetadata next) {
    // The next name may be free again, where old metadata files are deleted.
    if (refresh() != base) {
      throw new CommitFailedException("The table has a newer version");
    }
    MetadataName name = nextName(next);
    String path = metadataFolder.pathOf(name.name());
    table.boundary().check(path);
    InMemoryOutputFile content = new InMemoryOutputFile(path);
    TableMetadataParser.write(next, content);
    if (!create(path, content.toByteArray())) {
      throw new CommitFailedException("%s exists already", path);
    }
    committed = true;
    current =
        new MetadataFolder.Current(
            name, TableMetadataParser.fromJson(path, TableMetadataParser.toJson(next)));
  }

  /** Names the newest version, for readers that do not list. A slower writer must not undo that. */
  void writeHint() {
    if (!metadataFolder.storage().isRemote()) {
      // Hadoop's local file system would hold the new hint against the old one's checksum.
      io.deleteFile(locationOf(MetadataFolder.NAME + "/." + MetadataFolder.HINT + ".crc"));
    }
    for (MetadataName hinted = null; current != null && !current.name().equals(hinted); refresh()) {
      hinted = current.name();
      String text =
          hinted.commitsByName()
              ? Long.toString(hinted.number())
              : hinted.name().replaceFirst(ENDING, "");
      put(metadataFolder.pathOf(MetadataFolder.HINT), text.getBytes(UTF_8), IfExists.REPLACE);
    }
  }

  @Override
  public FileIO io() {
    return io;
  }

  /** The library names each manifest here, and forgets one whose writing fails. */
  @Override
  public String metadataFileLocation(String name) {
    files.expect(metadataFolder.pathOf(name));
    return locationOf(MetadataFolder.NAME + "/" + name);
  }

  /** How the table's records spell a path below its folder. */
  String locationOf(String relative) {
    return LocationUtil.stripTrailingSlash(location) + "/" + relative;
  }

  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(location, Map.of());
  }

  private MetadataName nextName(TableMetadata next) {
    String ending =
        TableMetadataParser.getFileExtension(
            next.property(
                TableProperties.METADATA_COMPRESSION,
                TableProperties.METADATA_COMPRESSION_DEFAULT));
    long number = current == null ? 1 : current.name().number() + 1;
    if (current == null || current.name().commitsByName()) {
      return new MetadataName("v" + number + ending, number, true);
    }
    UUID shared = UUID.nameUUIDFromBytes(current.name().name().getBytes(UTF_8));
    return new MetadataName(
        String.format(Locale.ROOT, "%05d-%s%s", number, shared, ending), number, false);
  }

  /** Whether the file is now this writer's. A request that failed may still have got through. */
  private boolean create(String path, byte[] content) {
    try {
      if (put(path, content, IfExists.KEEP)) {
        return true;
      }
    } catch (InlayException failure) {
      Boolean isOurs = holds(path, content);
      boolean mayStillArrive =
          metadataFolder.storage().isRemote() && failure.code() != ErrorCode.ACCESS_DENIED;
      if (isOurs == null && mayStillArrive) {
        throw new CommitStateUnknownException(failure);
      }
      if (isOurs == null) {
        throw failure;
      }
      return isOurs;
    }
    return Boolean.TRUE.equals(holds(path, content));
  }

  /** Null if there is no such file. */
  private @Nullable Boolean holds(String path, byte[] content) {
    try {
      return steadily(
          () -> {
            StoredFile file = metadataFolder.storage().findFile(path, context.afresh());
            return file == null
                ? null
                : Arrays.equals(StorageFileIo.readWhole(file, context), content);
          });
    } catch (InlayException e) {
      throw new CommitStateUnknownException(e);
    }
  }

  /** A new local file counts as changed once more, when its writer unlinks the draft. */
  private static <T> @Nullable T steadily(Supplier<@Nullable T> read) {
    for (int tries = 1; ; tries++) {
      try {
        return read.get();
      } catch (InlayException e) {
        if (e.code() != ErrorCode.FILE_CHANGED || tries == READ_TRIES) {
          throw e;
        }
      }
    }
  }

  private boolean put(String path, byte[] content, IfExists ifExists) {
    return metadataFolder.storage().writer().put(path, content, ifExists, context);
  }
}
