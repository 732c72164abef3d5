package dev.inlay.lake.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A position in part of an array. The array has at least eight bytes past the end of that part, so
 * a whole word can be loaded at any position within it.
 */
public final class ByteCursor {
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[] data;
  private final int end;
  private int position;

  public ByteCursor(byte[] data, int from, int to) {
    this.data = data;
    this.position = from;
    this.end = to;
  }

  /** A cursor over a copy of the bytes. */
  public static ByteCursor copyOf(byte[] bytes) {
    return new ByteCursor(Arrays.copyOf(bytes, bytes.length + Long.BYTES), 0, bytes.length);
  }

  public static long longAt(byte[] data, int at) {
    return (long) LONG.get(data, at);
  }

  public static int intAt(byte[] data, int at) {
    return (int) INT.get(data, at);
  }

  public byte[] data() {
    return data;
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return end - position;
  }

  /** Moves past some bytes, and returns where they start. */
  public int advance(long bytes) {
    Malformed.require(bytes >= 0 && bytes <= remaining(), "a page ends before its values do");
    int start = position;
    position += (int) bytes;
    return start;
  }

  /** Moves past some bytes, and returns a cursor over them alone. */
  public ByteCursor split(long bytes) {
    int start = advance(bytes);
    return new ByteCursor(data, start, position);
  }

  public int readByte() {
    return data[advance(1)] & 0xFF;
  }

  public int readInt() {
    return intAt(data, advance(Integer.BYTES));
  }

  public long readVarint() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7F) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new Malformed("a variable-length integer is too long");
  }

  /** A variable-length integer from zero to {@code most}. */
  public long readCount(long most) {
    long count = readVarint();
    Malformed.require(count >= 0 && count <= most, "a count is out of range");
    return count;
  }

  public int readCount(int most) {
    return (int) readCount((long) most);
  }

  /** UTF-8, after its length. */
  public String readText() {
    int length = readCount(remaining());
    return new String(data, advance(length), length, StandardCharsets.UTF_8);
  }

  public long readZigzag() {
    long value = readVarint();
    return (value >>> 1) ^ -(value & 1);
  }
}
