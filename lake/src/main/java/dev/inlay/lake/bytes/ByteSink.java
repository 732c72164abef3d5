package dev.inlay.lake.bytes;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing array of bytes. Numbers are little-endian. */
public final class ByteSink extends OutputStream {
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int MAX_BYTES = 1_800_000_000;

  private byte[] data = {};
  private int size;

  /** One of the methods that write Parquet's Thrift structures. */
  public interface Serializer<T> {
    void write(T structure, OutputStream out) throws IOException;
  }

  /** The array, of which the first {@link #size} bytes count. Writing may replace it. */
  public byte[] data() {
    return data;
  }

  public int size() {
    return size;
  }

  /** Forgets bytes, or takes in those that were put into the {@link #room}. */
  public void resize(int bytes) {
    size = bytes;
  }

  /** The array, with space for this many more bytes. */
  public byte[] room(long bytes) {
    if (bytes > data.length - size) {
      grow(size + bytes);
    }
    return data;
  }

  private void grow(long needed) {
    if (needed > MAX_BYTES) {
      throw new InlayException(
          ErrorCode.LIMIT_EXCEEDED, "One column of a row group would take over 1.8 GB");
    }
    data = Arrays.copyOf(data, (int) Math.min(MAX_BYTES, Math.max(needed + 32, 2L * data.length)));
  }

  @Override
  public void write(int value) {
    room(1)[size++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    System.arraycopy(bytes, from, room(length), size, length);
    size += length;
  }

  public void write(ByteSink other) {
    write(other.data, 0, other.size);
  }

  public <T> void write(T structure, Serializer<T> serializer) {
    try {
      serializer.write(structure, this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void repeat(int value, int count) {
    Arrays.fill(room(count), size, size + count, (byte) value);
    size += count;
  }

  /** The lowest {@code bytes} of a number. */
  public void writeNumber(long value, int bytes) {
    LONG.set(room(Long.BYTES), size, value);
    size += bytes;
  }

  public void setInt(int at, int value) {
    INT.set(data, at, value);
  }

  public void writeVarint(long value) {
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      write((int) rest | 0x80);
    }
    write((int) rest);
  }

  public void writeZigzag(long value) {
    writeVarint((value << 1) ^ (value >> 63));
  }

  /** UTF-8, after its length. */
  public void writeText(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    writeVarint(bytes.length);
    write(bytes, 0, bytes.length);
  }

  public byte[] toArray() {
    return Arrays.copyOf(data, size);
  }
}
