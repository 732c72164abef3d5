package dev.inlay.lake.storage;

/** Reads an open file by position. Used by one thread at a time. */
public interface RangeReader extends AutoCloseable {
  /** Reads exactly {@code length} bytes, or fails. */
  void read(long position, byte[] into, int at, int length);

  @Override
  void close();
}
