package dev.inlay.connector.feather;

import dev.inlay.connector.feather.Layout.Coding;
import dev.inlay.connector.feather.Layout.Decoder;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import dev.inlay.lake.bytes.Claims;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The dictionary batches of a file. A delta only adds entries, so a dictionary is read with all of
 * its deltas, and serves every batch until a stream replaces it.
 */
final class Dictionaries {
  private final StoredFile file;

  /** By id, and then by the position in the file from which each applies. */
  private final Map<Long, NavigableMap<Long, List<StoredBatch>>> versions = new HashMap<>();

  private record Entries(Vector vector) implements FileCache.Values {
    @Override
    public long retainedBytes() {
      return vector.retainedBytes();
    }
  }

  Dictionaries(StoredFile file, Framing framing) {
    this.file = file;
    boolean inOrder = framing.form() != Framing.Form.FILE;
    for (StoredBatch batch : framing.batches()) {
      StoredBatch.Entries entries = batch.entries();
      if (entries != null) {
        var known = versions.computeIfAbsent(entries.dictionary(), id -> new TreeMap<>());
        if (!entries.isDelta() || known.isEmpty()) {
          Malformed.require(inOrder || known.isEmpty(), "a dictionary is given twice");
          known.put(inOrder ? batch.body().start() : 0, new ArrayList<>());
        }
        known.lastEntry().getValue().add(batch);
      }
    }
  }

  /** Decodes positions in a dictionary. */
  static Decoder decoder(OpenArray array, Integers stored, Coding coding) {
    Vector entries = array.dictionary(coding);
    int nullId = entries.size() - 1;
    return (rows, nulls) -> {
      Buffer positions = array.buffer(0);
      int[] ids = new int[rows.length];
      for (int i = 0; i < rows.length; i++) {
        long id = rows[i] < 0 ? nullId : stored.get(positions, rows[i]);
        Malformed.require(
            rows[i] < 0 || (id >= 0 && id < nullId), "a dictionary has no such entry");
        ids[i] = (int) id;
      }
      return new DictionaryVector(entries, ids, rows.length);
    };
  }

  /** The entries that apply to a batch, and then NULL. */
  Vector entries(Coding coding, StoredBatch user, Source source) {
    List<StoredBatch> parts = parts(coding, user);
    return parts.isEmpty()
        ? read(coding, parts, source)
        : FileCache.get(
                file, Entries.class, key(parts), () -> new Entries(read(coding, parts, source)))
            .vector();
  }

  /** What {@link #entries} will read. */
  List<ByteRange> uncachedBytes(Coding coding, StoredBatch user) {
    List<StoredBatch> parts = parts(coding, user);
    return parts.isEmpty() || FileCache.find(file, Entries.class, key(parts)) != null
        ? List.of()
        : parts.stream().map(StoredBatch::body).toList();
  }

  /** None if there is no dictionary yet, which a column of NULLs does not need. */
  private List<StoredBatch> parts(Coding coding, StoredBatch user) {
    var known = versions.get(coding.id());
    var version = known == null ? null : known.floorEntry(user.body().start());
    return version == null ? List.of() : version.getValue();
  }

  private static long key(List<StoredBatch> parts) {
    return parts.get(0).body().start();
  }

  private static Vector read(Coding coding, List<StoredBatch> parts, Source source) {
    Claims claims = new Claims(source.memory());
    VectorBuilder entries = VectorBuilder.of(coding.values().type());
    for (StoredBatch part : parts) {
      source.cancellation().check();
      Vector values = new OpenArray(coding.values(), part, source, claims).readAll();
      claims.add(2 * values.retainedBytes());
      entries.appendAll(values);
    }
    entries.appendNull();
    return entries.build();
  }
}
