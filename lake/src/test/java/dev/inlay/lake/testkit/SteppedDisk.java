package dev.inlay.lake.testkit;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Drafts;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StorageWriter;
import dev.inlay.lake.storage.StorageWriter.IfExists;
import dev.inlay.lake.storage.StorageWriter.Move;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.Upload;
import dev.inlay.lake.storage.local.LocalStorage;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The local disk, with a step of the test's own before and after each call. */
public class SteppedDisk implements Storage, StorageWriter {
  private static final Storage DISK = LocalStorage.INSTANCE;

  private final int roundTripBytes;
  private final Runnable step;

  public SteppedDisk(Runnable step) {
    this(0, step);
  }

  public SteppedDisk(int roundTripBytes, Runnable step) {
    this.roundTripBytes = roundTripBytes;
    this.step = step;
  }

  @Override
  public Entry find(String path, QueryContext context) {
    return adopt(call(() -> DISK.find(path, context)));
  }

  @Override
  public List<Entry> list(Folder folder, Predicate<String> wanted, QueryContext context) {
    return call(() -> DISK.list(folder, wanted, context)).stream().map(this::adopt).toList();
  }

  @Override
  public RangeReader open(StoredFile file, QueryContext context) {
    return call(() -> DISK.open(file, context));
  }

  @Override
  public String resolve(String written) {
    return DISK.resolve(written);
  }

  @Override
  public int roundTripBytes() {
    return roundTripBytes;
  }

  @Override
  public StorageWriter writer() {
    return this;
  }

  @Override
  public Upload upload(String path, IfExists ifExists, QueryContext context) {
    Upload upload = call(() -> DISK.writer().upload(path, ifExists, context));
    return new Upload() {
      @Override
      public void write(byte[] bytes, int at, int length) {
        run(() -> upload.write(bytes, at, length));
      }

      @Override
      public boolean finish() {
        return call(upload::finish);
      }

      @Override
      public void close() {
        upload.close();
      }
    };
  }

  @Override
  public void move(List<Move> moves, QueryContext context) {
    moves.forEach(move -> run(() -> DISK.writer().move(List.of(move), context)));
  }

  @Override
  public void delete(List<? extends Entry> entries, QueryContext context) {
    entries.forEach(entry -> run(() -> DISK.writer().delete(List.of(entry), context)));
  }

  @Override
  public void discardUploads(Folder folder, Predicate<String> names, QueryContext context) {
    delete(Drafts.in(folder, names, context), context);
  }

  private Entry adopt(Entry entry) {
    if (entry instanceof StoredFile file) {
      return new StoredFile(this, file.path(), file.size(), file.version());
    }
    return entry == null ? null : new Folder(this, entry.path());
  }

  private void run(Runnable action) {
    step.run();
    action.run();
    step.run();
  }

  private <T> T call(Supplier<T> action) {
    step.run();
    T result = action.get();
    step.run();
    return result;
  }
}
