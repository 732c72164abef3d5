package dev.inlay.engine.operator.hash;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A number is its own word. One narrow, unlikely range of words is set aside as escapes: for NULL,
 * for values too large for a long, and for the longs in that very range. So a key needs no flags.
 */
final class NumberCoder implements KeyCoder {
  /** The upper half of every escape. As a double it is a NaN that no order key has. */
  private static final long ESCAPE_PREFIX = 0x7FFC5A17L;

  private static final long NULL_WORD = ESCAPE_PREFIX << 32;

  private final DataType type;

  /** An escape's lower half is its code here, where NULL has zero. */
  private final BoxedCoder escapes;

  NumberCoder(DataType type) {
    this.type = type;
    this.escapes = new BoxedCoder(type);
  }

  @Override
  public long[] encode(Vector vector) {
    return encode(vector, escapes::codeOf);
  }

  @Override
  public KeyEncoder newLookup() {
    return vector -> encode(vector, escapes::find);
  }

  private static long[] encode(Vector vector, ToIntFunction<@Nullable Object> escapeCodes) {
    Vector flat = vector.flatten();
    if (flat instanceof DoubleVector doubles) {
      long[] words = new long[flat.size()];
      for (int row = 0; row < words.length; row++) {
        words[row] = doubles.isNull(row) ? NULL_WORD : Values.orderKey(doubles.values()[row]);
      }
      return words;
    }
    if (flat instanceof LongVector longs && !anyEscape(longs.values(), longs.size())) {
      if (!longs.mayHaveNulls()) {
        return longs.values();
      }
      long[] words = new long[flat.size()];
      for (int row = 0; row < words.length; row++) {
        words[row] = longs.isNull(row) ? NULL_WORD : longs.values()[row];
      }
      return words;
    }
    long[] words = new long[flat.size()];
    for (int row = 0; row < words.length; row++) {
      Object value = flat.get(row);
      words[row] =
          value instanceof Long word && !isEscape(word)
              ? word
              : NULL_WORD | escapeCodes.applyAsInt(value);
    }
    return words;
  }

  @Override
  public Vector decode(long[] words) {
    boolean[] nulls = null;
    for (int row = 0; row < words.length; row++) {
      if (words[row] == NULL_WORD) {
        nulls = nulls == null ? new boolean[words.length] : nulls;
        nulls[row] = true;
      } else if (isEscape(words[row])) {
        return decodeBoxed(words);
      }
    }
    if (type.representation() == Representation.EXACT) {
      return new LongVector(words, nulls, words.length);
    }
    double[] values = new double[words.length];
    for (int row = 0; row < words.length; row++) {
      values[row] = Double.longBitsToDouble(words[row] ^ ((words[row] >> 63) >>> 1));
    }
    return new DoubleVector(values, nulls, words.length);
  }

  @Override
  public void fingerprint(long[] words) {
    for (int row = 0; row < words.length; row++) {
      if (isEscape(words[row])) {
        words[row] = Objects.hashCode(escapes.valueOf((int) words[row]));
      }
    }
  }

  @Override
  public long retainedBytes() {
    return escapes.retainedBytes();
  }

  private Vector decodeBoxed(long[] words) {
    VectorBuilder values = VectorBuilder.of(type);
    for (long word : words) {
      values.appendValue(isEscape(word) ? escapes.valueOf((int) word) : (Object) word);
    }
    return values.build();
  }

  private static boolean anyEscape(long[] words, int count) {
    for (int row = 0; row < count; row++) {
      if (isEscape(words[row])) {
        return true;
      }
    }
    return false;
  }

  private static boolean isEscape(long word) {
    return word >>> 32 == ESCAPE_PREFIX;
  }
}
