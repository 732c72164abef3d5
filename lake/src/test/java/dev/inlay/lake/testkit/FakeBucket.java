package dev.inlay.lake.testkit;

import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.remote.Attempt;
import dev.inlay.lake.remote.ObjectStorage;
import dev.inlay.lake.remote.ObjectStore;
import dev.inlay.lake.remote.ObjectStore.Keys;
import dev.inlay.lake.remote.ObjectStore.Page;
import dev.inlay.lake.remote.ObjectStore.StoredObject;
import dev.inlay.lake.remote.ObjectWrites;
import dev.inlay.lake.remote.RemoteReader;
import dev.inlay.lake.remote.Retries;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.StorageProvider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An object store in memory, at {@code fake://}, that records its requests and can misbehave. */
public final class FakeBucket implements ObjectStore {
  private static final Map<String, FakeBucket> ALL = new ConcurrentHashMap<>();
  private static final Retries HASTY =
      new Retries(9, Duration.ofNanos(1000), Duration.ofMinutes(1));

  private final String location = "fake://" + UUID.randomUUID();
  private final NavigableMap<String, byte[]> objects =
      new ConcurrentSkipListMap<>(Comparator.comparing(Bytes::utf8));
  private final List<Request> requests = Collections.synchronizedList(new ArrayList<>());
  private final Random random = new Random(1);
  private final int roundTripBytes;
  private volatile ObjectWrites writes;
  private volatile int failOneIn;
  private volatile Hook hook = (request, attempt) -> {};

  /** What a request was for. */
  public enum Kind {
    FLAT_LIST,
    DELIMITED_LIST,
    DESCRIBE,
    READ
  }

  public record Request(Kind kind, String key, long position, int length) {}

  /** Sees each request before it is answered. */
  public interface Hook {
    void before(Request request, Attempt attempt) throws IOException, InterruptedException;
  }

  /** Found by the service loader. */
  public static final class Provider implements StorageProvider {
    @Override
    public boolean serves(String scheme) {
      return scheme.equals("fake");
    }

    @Override
    public Storage open(String root, StorageOptions options) {
      return new ObjectStorage(root, ALL.get(root), HASTY);
    }
  }

  public FakeBucket(int roundTripBytes) {
    this.roundTripBytes = roundTripBytes;
    ALL.put(location, this);
  }

  public String location() {
    return location;
  }

  /** Call it before the bucket is opened. Writes are not recorded, and never fail. */
  public FakeBucket writable() {
    writes = new FakeWrites(objects);
    return this;
  }

  @Override
  public ObjectWrites writes() {
    return writes;
  }

  public FakeBucket put(String key, byte[] bytes) {
    objects.put(key, bytes);
    return this;
  }

  public FakeBucket putAll(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        put(folder.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
      }
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Null if there is no such object. */
  public byte[] get(String key) {
    return objects.get(key);
  }

  public void remove(String key) {
    objects.remove(key);
  }

  /** One request in so many is refused, and one body in so many is cut short. Zero is none. */
  public void failOneIn(int requests) {
    failOneIn = requests;
  }

  public void before(Hook each) {
    hook = each;
  }

  /** Each of these requests waits until all the others of its round have been made. */
  public void answerOnlyInRoundsOf(int size, Predicate<Request> which) {
    Phaser round = new Phaser(size);
    before(
        (request, attempt) -> {
          if (which.test(request)) {
            try {
              round.awaitAdvanceInterruptibly(round.arrive(), 30, TimeUnit.SECONDS);
            } catch (TimeoutException e) {
              throw new AssertionError("A round had too few requests", e);
            }
          }
        });
  }

  /** The requests since the last call. */
  public List<Request> takeRequests() {
    synchronized (requests) {
      List<Request> taken = List.copyOf(requests);
      requests.clear();
      return taken;
    }
  }

  @Override
  public int roundTripBytes() {
    return roundTripBytes;
  }

  @Override
  public Page list(Keys keys, String token, Attempt attempt) throws IOException {
    String prefix = keys.prefix();
    receive(
        new Request(keys.delimited() ? Kind.DELIMITED_LIST : Kind.FLAT_LIST, prefix, 0, 0),
        attempt);
    String after = token == null ? keys.startAfter() : token;
    List<StoredObject> found = new ArrayList<>();
    Set<String> prefixes = new LinkedHashSet<>();
    String last = null;
    for (String key : objects.tailMap(after == null ? prefix : after, after == null).keySet()) {
      if (!key.startsWith(prefix)) {
        break;
      }
      String folder =
          key.substring(0, keys.delimited() ? key.indexOf('/', prefix.length()) + 1 : 0);
      if (!prefixes.contains(folder) && found.size() + prefixes.size() == PAGE_KEYS) {
        return new Page(found, List.copyOf(prefixes), last);
      }
      if (folder.isEmpty()) {
        found.add(object(key));
      } else {
        prefixes.add(folder);
      }
      last = key;
    }
    return new Page(found, List.copyOf(prefixes), null);
  }

  @Override
  public StoredObject describe(String key, Attempt attempt) throws IOException {
    receive(new Request(Kind.DESCRIBE, key, 0, 0), attempt);
    return object(key);
  }

  @Override
  public InputStream read(StoredObject object, long position, int length, Attempt attempt)
      throws IOException {
    receive(new Request(Kind.READ, object.key(), position, length), attempt);
    byte[] bytes = objects.get(object.key());
    if (bytes == null || !version(bytes).equals(object.version())) {
      throw RemoteReader.changed(location + "/" + object.key());
    }
    return new ByteArrayInputStream(bytes, (int) position, fails() ? length / 2 : length);
  }

  private StoredObject object(String key) {
    byte[] bytes = objects.get(key);
    return bytes == null ? null : new StoredObject(key, bytes.length, version(bytes));
  }

  private static String version(byte[] bytes) {
    return Integer.toString(System.identityHashCode(bytes));
  }

  private void receive(Request request, Attempt attempt) throws IOException {
    requests.add(request);
    try {
      hook.before(request, attempt);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    if (fails()) {
      throw new IOException("503 Slow Down");
    }
  }

  private boolean fails() {
    return failOneIn > 0 && random.nextInt(failOneIn) == 0;
  }
}
