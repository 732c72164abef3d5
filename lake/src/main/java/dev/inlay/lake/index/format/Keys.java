package dev.inlay.lake.index.format;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteSink;
import java.math.BigInteger;

/**
 * Turns values into keys, whose unsigned bytes order as the values do. NULL is the empty key. Very
 * long values share the key of their start, so a lookup may find too many rows but never too few.
 */
public final class Keys {
  public static final int MAX_BYTES = 1024;

  static final byte[] NULL = {};

  /** The first byte of a whole number is this, plus or minus its length. */
  private static final int ZERO = 0x80;

  private static final int MAX_DIGIT_BYTES = 126;

  private Keys() {}

  /** Replaces what {@code key} holds with the key of one row of a flat vector. */
  public static void encode(Vector flat, int row, ByteSink key) {
    key.resize(0);
    if (flat.isNull(row)) {
      return;
    }
    if (flat instanceof LongVector longs) {
      write(longs.values()[row], key);
    } else if (flat instanceof BytesVector text) {
      write(text.data(), text.starts()[row], text.length(row), key);
    } else {
      write(requireNonNull(flat.get(row)), key);
    }
  }

  static byte[] of(Object value) {
    ByteSink key = new ByteSink();
    write(value, key);
    return key.toArray();
  }

  /** Whether other values may have this key too. */
  static boolean isShared(byte[] key) {
    return key.length == MAX_BYTES || (key.length == 1 && (key[0] == 0 || key[0] == -1));
  }

  private static void write(Object value, ByteSink key) {
    if (value instanceof Long whole) {
      write(whole.longValue(), key);
    } else if (value instanceof Double floating) {
      write(Values.orderKey(floating), key);
    } else if (value instanceof Bytes bytes) {
      write(bytes.array(), 0, bytes.length(), key);
    } else {
      write((BigInteger) value, key);
    }
  }

  private static void write(byte[] data, int from, int length, ByteSink key) {
    key.write(1);
    key.write(data, from, Math.min(length, MAX_BYTES - 1));
  }

  private static void write(long value, ByteSink key) {
    int length = (Long.SIZE + 7 - Long.numberOfLeadingZeros(value ^ (value >> 63))) / Byte.SIZE;
    key.write(value < 0 ? ZERO - 1 - length : ZERO + length);
    key.writeNumber(Long.reverseBytes(value << (Byte.SIZE * (Long.BYTES - length))), length);
  }

  private static void write(BigInteger value, ByteSink key) {
    int length = Math.min((value.bitLength() + 7) / Byte.SIZE, MAX_DIGIT_BYTES + 1);
    key.write(value.signum() < 0 ? ZERO - 1 - length : ZERO + length);
    if (length <= MAX_DIGIT_BYTES) {
      byte[] digits = value.toByteArray();
      key.write(digits, digits.length - length, length);
    }
  }
}
