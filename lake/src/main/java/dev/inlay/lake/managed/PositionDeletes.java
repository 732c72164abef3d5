package dev.inlay.lake.managed;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** One file of Iceberg's position deletes, which may serve many data files. */
record PositionDeletes(Map<Bytes, long[]> byDataPath) implements FileCache.Values {
  /** The ids are the specification's. */
  private static final List<MappedField> SCHEMA =
      List.of(
          field("file_path", SimpleType.VARCHAR, 2147483546),
          field("pos", SimpleType.BIGINT, 2147483545));

  static PositionDeletes of(Address address, QueryContext context) {
    StoredFile file = ListedFiles.require(address, context);
    return FileCache.get(file, PositionDeletes.class, 0, () -> read(file, context));
  }

  void mark(String dataPath, long rows, BitSet into) {
    for (long position : byDataPath.getOrDefault(Bytes.utf8(dataPath), new long[0])) {
      if (position >= 0 && position < rows) {
        into.set((int) position);
      }
    }
  }

  @Override
  public long retainedBytes() {
    return byDataPath.entrySet().stream()
        .mapToLong(entry -> entry.getKey().length() + (long) Long.BYTES * entry.getValue().length)
        .sum();
  }

  private static PositionDeletes read(StoredFile file, QueryContext context) {
    Map<Bytes, LongStream.Builder> found = new HashMap<>();
    DeleteMemory memory = new DeleteMemory(file, context);
    LeafReader.ofDeletes(file, SCHEMA, context)
        .readAll(
            row -> {
              if (!(row.get(0) instanceof Bytes path && row.get(1) instanceof Long position)) {
                throw new InlayException(
                    ErrorCode.CORRUPT_FILE, file.path() + " has a position delete that is NULL");
              }
              memory.add(2L * Long.BYTES + (found.containsKey(path) ? 0 : path.length()));
              found.computeIfAbsent(path, absent -> LongStream.builder()).add(position);
            });
    Map<Bytes, long[]> byDataPath = new HashMap<>();
    found.forEach((path, positions) -> byDataPath.put(path, positions.build().toArray()));
    return new PositionDeletes(byDataPath);
  }

  private static MappedField field(String name, DataType type, int id) {
    return new MappedField(name, type, id, List.of(name), List.of(), null);
  }
}
