package dev.inlay.engine.vector;

import dev.inlay.engine.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column for some rows. A vector does not know its SQL type, only its {@link
 * Representation}.
 *
 * <p>Any column may arrive as a {@link DictionaryVector} or a {@link ConstantVector}; {@link
 * #flatten} removes both. An exact column is a {@link LongVector} except in a batch that holds a
 * value too large for one, where it is a {@link WideVector}. Arrays may be longer than the vector,
 * and the value stored for a NULL row means nothing.
 */
public sealed interface Vector
    permits LongVector,
        WideVector,
        DoubleVector,
        BytesVector,
        ListVector,
        StructVector,
        DictionaryVector,
        ConstantVector {

  int size();

  boolean isNull(int row);

  /** False promises that no row is NULL. */
  boolean mayHaveNulls();

  /** A flag for each row that is NULL, or null if none is. Flat vectors return their own array. */
  default boolean @Nullable [] nulls() {
    if (!mayHaveNulls()) {
      return null;
    }
    boolean[] flags = new boolean[size()];
    for (int row = 0; row < flags.length; row++) {
      flags[row] = isNull(row);
    }
    return flags;
  }

  /** One row, boxed. For the edges of the engine and for rare cases, not for inner loops. */
  @Nullable Object get(int row);

  /** The first {@code count} of the given rows, which may repeat. Does not keep {@code rows}. */
  Vector take(int[] rows, int count);

  /** The memory that this vector keeps alive, not counting a shared dictionary. */
  long retainedBytes();

  /** The same rows, in neither a dictionary nor a constant vector. Children stay as they are. */
  default Vector flatten() {
    return this;
  }

  /** A flat vector of the given boxed values. */
  static Vector of(DataType type, List<? extends @Nullable Object> values) {
    VectorBuilder builder = VectorBuilder.of(type);
    for (Object value : values) {
      builder.appendValue(value);
    }
    return builder.build();
  }
}
