package dev.inlay.lake.managed;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One file of Iceberg's equality deletes, read in the types of some keys. */
record EqualityDeletes(List<MappedField> keys, Set<List<@Nullable Object>> rows, long retainedBytes)
    implements FileCache.Values {
  private static final int BYTES_PER_ROW = 80;
  private static final int BYTES_PER_VALUE = 40;

  static EqualityDeletes of(Address address, List<MappedField> keys, QueryContext context) {
    StoredFile file = ListedFiles.require(address, context);
    EqualityDeletes known = FileCache.find(file, EqualityDeletes.class, 0);
    if (known == null || !known.keys().equals(keys)) {
      known = read(file, keys, context);
      FileCache.put(file, 0, known);
    }
    return known;
  }

  private static EqualityDeletes read(
      StoredFile file, List<MappedField> keys, QueryContext context) {
    Set<List<@Nullable Object>> rows = new HashSet<>();
    DeleteMemory memory = new DeleteMemory(file, context);
    LeafReader.ofDeletes(file, keys, context)
        .readAll(
            row -> {
              memory.add(BYTES_PER_ROW);
              for (Object value : row) {
                memory.add(BYTES_PER_VALUE + (value instanceof Bytes text ? text.length() : 0));
              }
              rows.add(row);
            });
    return new EqualityDeletes(keys, rows, memory.bytes());
  }
}
