package dev.inlay.engine.memory;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Estimates of the memory that values keep alive. */
public final class Footprint {
  /** A small object, with the header of the array or the reference that goes with it. */
  private static final int OBJECT_BYTES = 40;

  private Footprint() {}

  public static long ofBoxed(@Nullable Object value) {
    if (value instanceof List<?> parts) {
      long bytes = OBJECT_BYTES;
      for (Object part : parts) {
        bytes += ofBoxed(part);
      }
      return bytes;
    }
    if (value instanceof BigInteger wide) {
      return 2L * OBJECT_BYTES + wide.bitLength() / Byte.SIZE;
    }
    return value == null ? 0 : OBJECT_BYTES + (value instanceof Bytes bytes ? bytes.length() : 0L);
  }

  /** What a batch adds to the one before it, with which it may share pages and dictionaries. */
  public static long added(Batch batch, @Nullable Batch previous) {
    return added(batch.columns(), previous == null ? null : previous.columns());
  }

  private static long added(List<Vector> vectors, @Nullable List<Vector> previous) {
    long bytes = OBJECT_BYTES;
    for (int i = 0; i < vectors.size(); i++) {
      bytes += OBJECT_BYTES + added(vectors.get(i), previous == null ? null : previous.get(i));
    }
    return bytes;
  }

  @SuppressWarnings("ReferenceEquality") // Only the very same dictionary is shared.
  private static long added(Vector vector, @Nullable Vector previous) {
    if (vector instanceof DictionaryVector coded) {
      boolean shared =
          previous instanceof DictionaryVector before && before.dictionary() == coded.dictionary();
      return coded.retainedBytes() + (shared ? 0 : coded.dictionary().retainedBytes());
    }
    if (vector instanceof BytesVector bytes
        && previous instanceof BytesVector before
        && bytes.data() == before.data()) {
      return bytes.retainedBytes() - bytes.data().length;
    }
    if (vector instanceof ListVector lists) {
      return (long) Integer.BYTES * lists.offsets().length
          + added(
              lists.elements(), previous instanceof ListVector before ? before.elements() : null);
    }
    if (vector instanceof StructVector structs) {
      return added(
          structs.fields(), previous instanceof StructVector before ? before.fields() : null);
    }
    return vector.retainedBytes();
  }
}
