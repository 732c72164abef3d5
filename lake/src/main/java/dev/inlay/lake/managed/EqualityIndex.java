package dev.inlay.lake.managed;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.address.Address;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rows of many files of equality deletes in one table, so that a data row is looked up once and
 * not in each file. The scans of one execution share it, and add the files that they come to.
 */
final class EqualityIndex {
  /** So few are asked one by one, since each is cached and the index is not. */
  private static final int FEW_FILES = 4;

  private static final int REMOTE_FILES_AT_ONCE = 16;

  private final List<MappedField> keys;
  private final Map<Address, Integer> numbers = new HashMap<>();
  private final Map<List<@Nullable Object>, Holder> holders = new ConcurrentHashMap<>();
  private long bytes;

  /** The files that have a row. The last added comes first, as it applies to the most data. */
  private record Holder(int file, @Nullable Holder earlier) {}

  private EqualityIndex(List<MappedField> keys) {
    this.keys = keys;
  }

  /**
   * Gives tests of a row's keys, one of which holds if any of the files deletes it. There is one
   * test, unless the files do not fit in memory together.
   */
  static void forEachTest(
      List<Address> files,
      List<MappedField> keys,
      QueryContext context,
      Consumer<Predicate<List<@Nullable Object>>> use) {
    if (files.size() <= FEW_FILES) {
      List<EqualityDeletes> few = read(files, keys, context);
      use.accept(row -> anyHas(few, row));
      return;
    }
    int done = 0;
    while (done < files.size()) {
      EqualityIndex index =
          context.memo().about(keys, EqualityIndex.class, () -> new EqualityIndex(keys));
      BitSet applying = new BitSet();
      done += index.addUntilFull(files.subList(done, files.size()), applying, context);
      if (done < files.size()) {
        context.memo().forget(keys, EqualityIndex.class);
      }
      if (!applying.isEmpty()) {
        use.accept(row -> index.has(row, applying));
      }
    }
  }

  /** Marks the numbers of the first files, and returns how many those are. */
  private synchronized int addUntilFull(List<Address> files, BitSet marked, QueryContext context) {
    for (int i = 0; i < files.size(); i++) {
      Address file = files.get(i);
      if (!numbers.containsKey(file)) {
        if (bytes > DeleteMemory.allowed(context)) {
          return i;
        }
        List<Address> coming =
            files.subList(i, files.size()).stream()
                .filter(other -> !numbers.containsKey(other))
                .distinct()
                .limit(file.storage().isRemote() ? REMOTE_FILES_AT_ONCE : 1)
                .toList();
        Iterator<Address> addresses = coming.iterator();
        read(coming, keys, context).forEach(deletes -> add(addresses.next(), deletes));
      }
      marked.set(requireNonNull(numbers.get(file)));
    }
    return files.size();
  }

  private void add(Address file, EqualityDeletes deletes) {
    int number = numbers.size();
    for (List<@Nullable Object> row : deletes.rows()) {
      holders.compute(row, (same, earlier) -> new Holder(number, earlier));
    }
    numbers.put(file, number);
    bytes += deletes.retainedBytes();
  }

  private boolean has(List<@Nullable Object> row, BitSet files) {
    Holder holder = holders.get(row);
    while (holder != null && !files.get(holder.file())) {
      holder = holder.earlier();
    }
    return holder != null;
  }

  private static boolean anyHas(List<EqualityDeletes> files, List<@Nullable Object> row) {
    for (EqualityDeletes file : files) {
      if (file.rows().contains(row)) {
        return true;
      }
    }
    return false;
  }

  private static List<EqualityDeletes> read(
      List<Address> files, List<MappedField> keys, QueryContext context) {
    context.cancellation().check();
    return Background.mapIf(
        files.get(0).storage().isRemote(), files, file -> EqualityDeletes.of(file, keys, context));
  }
}
