package dev.inlay.lake.commit;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StorageWriter.IfExists;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.Upload;
import dev.inlay.lake.storage.address.Address;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a table that is one file. It needs no commit, since a file is replaced in one step. */
public final class FileWrite implements AutoCloseable {
  private static final String LEASE = "_inlay_writing_";
  private static final String LEASE_END = ".lease";

  private final Address target;
  private final Lease lease;
  private final List<Folder> newFolders;
  private final QueryContext context;
  private @Nullable StoredFile existing;

  private FileWrite(Address target, Lease lease, List<Folder> newFolders, QueryContext context) {
    this.newFolders = newFolders;
    this.target = target;
    this.lease = lease;
    this.context = context;
  }

  /** Keeps other writers away from a path, and removes what dead ones left of it. */
  public static FileWrite begin(Address written, Boundary boundary, QueryContext context) {
    boundary.check(written.path());
    Storage storage = written.storage();
    // Replacing a link would leave the file that it leads to, and make a second table.
    Address target = new Address(storage, storage.realPath(written.path()));
    Folder place = new Folder(storage, target.path());
    String leaseName = LEASE + place.name() + LEASE_END;
    List<Folder> newFolders = TableWrite.missingFolders(place.parent(), context);
    Lease lease =
        TableWrite.takingLease(newFolders, context, () -> takeLease(place, leaseName, context));
    FileWrite write = new FileWrite(target, lease, newFolders, context);
    try {
      storage
          .writer()
          .discardUploads(
              place.parent(), Set.of(place.name(), leaseName)::contains, context.afresh());
      write.existing = SmallFiles.find(storage, target.path(), context);
    } catch (RuntimeException e) {
      write.close();
      throw e;
    }
    storage.forgetListings(context);
    context.memo().clear();
    return write;
  }

  /** The names of the files in a folder whose writes have begun and not ended. */
  public static List<String> unfinishedIn(Folder folder, QueryContext context) {
    return folder
        .listIfThere(name -> name.startsWith(LEASE) && name.endsWith(LEASE_END), context)
        .stream()
        .map(Entry::name)
        .map(name -> name.substring(LEASE.length(), name.length() - LEASE_END.length()))
        .toList();
  }

  /** The file that is there now. */
  public @Nullable StoredFile existing() {
    return existing;
  }

  /** Finishing this replaces {@link #existing}, and fails if another program has changed that. */
  public Upload upload() {
    Upload upload =
        target
            .storage()
            .writer()
            .upload(target.path(), existing == null ? IfExists.KEEP : IfExists.REPLACE, context);
    return new Upload() {
      @Override
      public void write(byte[] bytes, int at, int length) {
        upload.write(bytes, at, length);
      }

      @Override
      public boolean finish() {
        context.cancellation().check();
        if (!Objects.equals(existing, SmallFiles.find(target.storage(), target.path(), context))) {
          throw overtaken();
        }
        deleteHadoopChecksums();
        if (!Background.uninterrupted(upload::finish)) {
          throw overtaken();
        }
        target.storage().forgetListings(context);
        return true;
      }

      @Override
      public void close() {
        upload.close();
      }
    };
  }

  @Override
  public void close() {
    Background.runUninterrupted(this::clearUp);
  }

  private void clearUp() {
    try (lease) {
      lease.release();
      target.storage().writer().delete(newFolders, context.unstoppable());
    } catch (InlayException e) {
      return; // The next writer clears it.
    }
  }

  /** Spark refuses a local file that does not match these, but reads one that has none. */
  private void deleteHadoopChecksums() {
    Storage storage = target.storage();
    if (!storage.isRemote()) {
      Folder place = new Folder(storage, target.path());
      String path = place.parent().pathOf("." + place.name() + ".crc");
      delete(storage, path, context);
    }
  }

  private InlayException overtaken() {
    return new InlayException(
        ErrorCode.CONFLICT,
        "Another program wrote " + target.path() + " meanwhile, so nothing was changed");
  }

  private static void delete(Storage storage, String path, QueryContext context) {
    StoredFile file = SmallFiles.find(storage, path, context);
    if (file != null) {
      storage.writer().delete(List.of(file), context);
    }
  }

  private static Lease takeLease(Folder place, String name, QueryContext context) {
    Storage storage = place.storage();
    String path = place.parent().pathOf(name);
    Lease lease = Lease.take(storage, path, context);
    if (lease == null) {
      Lease.requireLapsed(storage, path, place.path(), context);
      delete(storage, path, context);
      lease = Lease.take(storage, path, context);
    }
    if (lease == null) {
      throw new InlayException(ErrorCode.CONFLICT, "Another writer is changing " + place.path());
    }
    return lease;
  }
}
