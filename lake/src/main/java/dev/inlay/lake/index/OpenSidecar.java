package dev.inlay.lake.index;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.fetch.Tail;
import dev.inlay.lake.index.format.Block;
import dev.inlay.lake.index.format.ColumnIndex;
import dev.inlay.lake.index.format.KeyFilter;
import dev.inlay.lake.index.format.PageMaps;
import dev.inlay.lake.index.format.Root;
import dev.inlay.lake.index.format.Section;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.LazyRangeReader;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One lookup's access to a sidecar. What it reads is cached by the sidecar's version. Damage is
 * thrown as {@link Malformed}.
 */
final class OpenSidecar implements AutoCloseable {
  private static final int LOCAL_TAIL_BYTES = 16 << 10;

  /** Filters and the root take about this part of a sidecar of long keys. */
  private static final int SHARE_OF_TAIL = 8;

  /** The root alone takes less than this part. */
  private static final int SHARE_OF_ROOT = 128;

  private static final int MAX_REQUEST_BYTES = 4 << 20;

  private final StoredFile file;
  private final RangeReader input;
  private final QueryContext context;
  private final boolean mayRead;
  private final boolean sparesBytes;
  private Tail tail;

  /**
   * A cached root, or the reason that the sidecar has none.
   *
   * @param spent for each column, the bytes of blocks that were read for want of its filter
   */
  private record Known(@Nullable Root root, String problem, AtomicLongArray spent)
      implements FileCache.Part {
    @Override
    public long retainedBytes() {
      return root == null ? 0 : root.retainedBytes();
    }
  }

  private final Known known;

  /** Ends a lookup that was to use only what is cached. */
  static final class NotCached extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotCached() {
      super(null, null, false, false);
    }
  }

  OpenSidecar(StoredFile file, QueryContext context) {
    this(file, true, false, context);
  }

  /**
   * @param mayRead without it, what would take a read throws {@link NotCached}
   * @param sparesBytes whether a remote filter waits until it has been earned. A lookup in text
   *     reads so little that the filters would be most of its bytes
   */
  OpenSidecar(StoredFile file, boolean mayRead, boolean sparesBytes, QueryContext context) {
    this.sparesBytes = sparesBytes && file.storage().isRemote();
    this.file = file;
    this.context = context;
    this.mayRead = mayRead;
    this.input = new LazyRangeReader(file, context);
    this.tail = new Tail(file.size(), new byte[0]);
    try {
      this.known = FileCache.get(file, Known.class, 0, this::readRoot);
    } catch (RuntimeException e) {
      input.close();
      throw e;
    }
  }

  Root root() {
    if (known.root() == null) {
      throw new Malformed(known.problem());
    }
    return known.root();
  }

  /** A column's filter, if that takes no request. */
  @Nullable KeyFilter filterAtHand(int column) {
    Section section = root().filters().get(column);
    return isAtHand(section) ? filter(column) : cached(KeyFilter.class, section);
  }

  KeyFilter filter(int column) {
    return load(KeyFilter.class, root().filters().get(column), KeyFilter::read);
  }

  /** Notes blocks that a filter might have saved, and says whether to read it before them. */
  boolean hasEarnedFilter(int column, long blockBytes) {
    known.spent().addAndGet(column, blockBytes);
    return !sparesBytes && isEarned(column);
  }

  private boolean isEarned(int column) {
    return known.spent().get(column) >= root().filters().get(column).length();
  }

  PageMaps pageMaps(int rowGroups) {
    return load(
        PageMaps.class,
        root().pageMaps(),
        stored -> PageMaps.read(stored, root().data().size(), rowGroups));
  }

  /**
   * Brings some blocks of each column, which are given by number. From remote storage, the same
   * round trip brings the page maps, and the filters that will spare the next lookup.
   *
   * @return decodes a block when it is asked for, since that can make it a thousand times larger
   */
  Function<Section, Block> fetch(Map<Integer, BitSet> wanted, int rowGroups) {
    Map<Section, Supplier<Block>> blocks = new ConcurrentHashMap<>();
    List<Runnable> requests = new ArrayList<>();
    wanted.forEach((column, numbers) -> plan(column, numbers, blocks, requests));
    boolean remote = file.storage().isRemote();
    if (remote && wanted.values().stream().anyMatch(numbers -> !numbers.isEmpty())) {
      if (!isAtHand(root().pageMaps()) && cached(PageMaps.class, root().pageMaps()) == null) {
        requests.add(() -> pageMaps(rowGroups));
      }
      wanted.keySet().stream()
          .filter(column -> filterAtHand(column) == null && (!sparesBytes || isEarned(column)))
          .forEach(column -> requests.add(() -> filter(column)));
    }
    if (!requests.isEmpty()) {
      requireReading();
    }
    if (remote) {
      Background.forEach(requests, Runnable::run);
    } else {
      requests.forEach(Runnable::run);
    }
    return section -> {
      context.cancellation().check();
      return requireNonNull(blocks.get(section)).get();
    };
  }

  @Override
  public void close() {
    input.close();
  }

  private void requireReading() {
    if (!mayRead) {
      throw new NotCached();
    }
  }

  private Known readRoot() {
    requireReading();
    tail = Tail.fetch(file, input, tailBytes());
    try {
      Root root = Root.read(reader(), file.size());
      return new Known(root, "", new AtomicLongArray(root.columns().size()));
    } catch (Malformed e) {
      return new Known(null, String.valueOf(e.getMessage()), new AtomicLongArray(0));
    }
  }

  private long tailBytes() {
    int roundTrip = file.storage().roundTripBytes();
    if (roundTrip == 0) {
      return LOCAL_TAIL_BYTES;
    }
    return sparesBytes
        ? Math.max(roundTrip / SHARE_OF_ROOT, Math.min(roundTrip, file.size() / SHARE_OF_ROOT))
        : Math.max(roundTrip / 16, Math.min(roundTrip, file.size() / SHARE_OF_TAIL));
  }

  /** Blocks that lie close together share a request. */
  private void plan(
      int column, BitSet numbers, Map<Section, Supplier<Block>> into, List<Runnable> requests) {
    ColumnIndex index = root().columns().get(column);
    List<Integer> run = new ArrayList<>();
    for (int number = numbers.nextSetBit(0); number >= 0; number = numbers.nextSetBit(number + 1)) {
      Section section = index.blocks().get(number);
      Block block = cached(Block.class, section);
      if (block != null) {
        into.put(section, () -> block);
        continue;
      }
      if (run.isEmpty() || !continues(index, run, section)) {
        List<Integer> started = new ArrayList<>();
        requests.add(() -> read(index, started, into));
        run = started;
      }
      run.add(number);
    }
  }

  private boolean continues(ColumnIndex index, List<Integer> run, Section next) {
    long gap = next.offset() - index.blocks().get(run.get(run.size() - 1)).end();
    return gap <= file.storage().roundTripBytes() / 16
        && next.end() - index.blocks().get(run.get(0)).offset() <= MAX_REQUEST_BYTES;
  }

  private void read(ColumnIndex index, List<Integer> run, Map<Section, Supplier<Block>> into) {
    long start = index.blocks().get(run.get(0)).offset();
    byte[] bytes = new byte[(int) (index.blocks().get(run.get(run.size() - 1)).end() - start)];
    reader().read(start, bytes, 0, bytes.length);
    Tail fetched = new Tail(start, bytes);
    for (int number : run) {
      Section section = index.blocks().get(number);
      byte[] stored = section.copy(fetched);
      Supplier<Block> decode =
          () -> index.decode(number, ByteCursor.copyOf(stored), root().positions());
      into.put(section, () -> FileCache.get(file, Block.class, section.offset(), decode));
    }
  }

  private RangeReader reader() {
    return tail.after(input);
  }

  private boolean isAtHand(Section section) {
    return section.length() == 0 || tail.atHand(section.offset()) > 0;
  }

  private <T extends FileCache.Part> @Nullable T cached(Class<T> kind, Section section) {
    return FileCache.find(file, kind, section.offset());
  }

  private <T extends FileCache.Part> T load(
      Class<T> kind, Section section, Function<ByteCursor, T> parse) {
    // An empty section has the offset of the next, and must not be taken for it.
    return section.length() == 0
        ? parse.apply(section.fetch(reader()))
        : FileCache.get(
            file,
            kind,
            section.offset(),
            () -> {
              requireReading();
              return parse.apply(section.fetch(reader()));
            });
  }
}
