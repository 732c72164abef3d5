package dev.inlay.lake.commit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.fuzz.MemoryStorage;
import dev.inlay.fuzz.Tables;
import dev.inlay.fuzz.Target;
import dev.inlay.lake.storage.Entry;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** A commit or a lease. A commit survives a round trip, and names only files inside its table. */
public final class CommitFuzzer implements Target {
  @Override
  public List<byte[]> seeds() {
    Commit commit =
        new Commit(
            1,
            Instant.EPOCH,
            "0a1b",
            List.of(new Commit.Added("city=São Paulo/a%.parquet", 12)),
            List.of(new Commit.Removed("2020/03/04//b.parquet", 34, "\"e tag\"", 56)));
    String lease =
        "inlay lease 1\nwriter 0a1b\nexpires 2020-03-04T05:06:07Z\nmachine other\nprocess 1 2 3c\n";
    return List.of(commit.toBytes(), lease.getBytes(UTF_8));
  }

  @Override
  public String place() {
    return MemoryStorage.LOCATION;
  }

  @Override
  public void read(byte[] input) {
    String text = new String(input, UTF_8);
    MemoryStorage storage = MemoryStorage.emptied();
    if (!text.startsWith("inlay lease")) {
      readCommit(storage, input);
    } else if (!text.contains("machine " + Holder.SELF.machine() + "\n")) {
      // A lease from this machine would send the check to its processes.
      String path = storage.put(LogNames.lease(1), input).path();
      Lease.requireLapsed(storage, path, MemoryStorage.LOCATION, Tables.context());
    }
  }

  private static void readCommit(MemoryStorage storage, byte[] input) {
    QueryContext context = Tables.context();
    storage.put(LogNames.commit(1), input);
    Commit commit = Commit.read(storage.root(), 1, context);
    Stream.concat(
            commit.added().stream().flatMap(file -> Stream.of(file.path(), commit.staged(file))),
            commit.removed().stream().map(Commit.Removed::path))
        .map(storage.root()::pathOf)
        .forEach(
            path -> {
              assertEquals(storage.resolve(path), path);
              assertTrue(path.indexOf(0) < 0, "A disk can spell the path");
            });
    storage.put(LogNames.commit(1), commit.toBytes());
    assertEquals(commit, Commit.read(storage.root(), 1, context));

    // Beside its lease the commit is still being carried out, so a reader's listing applies it.
    storage.put(LogNames.lease(1), new byte[0]);
    List<Entry> listed = Snapshot.of(context).list(storage.root(), name -> true, context);
    for (Commit.Added file : commit.added()) {
      String name = file.path().split("/", 2)[0];
      assertTrue(listed.stream().anyMatch(entry -> entry.name().equals(name)), "It is listed");
    }
  }
}
